package dev.cordon.review;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Inbox;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.git.remote.Origins;
import dev.cordon.platform.git.remote.Transports;
import dev.cordon.platform.log.Announcements;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.retention.Hourly;
import dev.cordon.platform.retention.Retention;
import dev.cordon.platform.service.Settings;
import dev.cordon.review.approval.AnswerTopic;
import dev.cordon.review.approval.Answers;
import dev.cordon.review.approval.ApprovalDuty;
import dev.cordon.review.approval.ApprovalNotices;
import dev.cordon.review.branches.Superseded;
import dev.cordon.review.http.ApprovalRoutes;
import dev.cordon.review.http.BranchRoutes;
import dev.cordon.schemas.Topics;
import java.io.IOException;
import java.time.InstantSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The review service's parts, and what they listen to. */
@Configuration(proxyBeanMethods = false)
@Import({
  ApprovalRoutes.class,
  ReviewValidation.class,
  ReviewForges.class,
  ReviewPages.class,
  BranchRoutes.class
})
public class ReviewService {
  private static final String NAME = "review";

  @Bean
  Answers answers(Runs runs, Proposals proposals, InstantSource clock) {
    return new Answers(runs, proposals, clock);
  }

  @Bean
  Worker approvalDuty(Duties duties, Runs runs) {
    return duties.ofService(NAME, new ApprovalDuty(runs::findOpen));
  }

  @Bean
  Superseded supersededBranches(Runs runs, Settings settings) throws IOException {
    return new Superseded(runs, mirrors(settings));
  }

  @Bean
  Worker reviewRetention(Superseded branches, Settings settings, InstantSource clock) {
    return new Hourly(
        () -> {
          Retention retention = Retention.read(settings.home());
          if (retention.branches().isPresent()) {
            branches.collect(clock.instant().minus(retention.branches().get()), true);
          }
          mirrors(settings).forgetUnusedSince(clock.instant().minus(retention.mirrors()));
        });
  }

  @Bean
  Worker approvalTopics(
      Bus bus, Codec codec, Inbox inbox, Announcements announcements, Answers answers) {
    ApprovalNotices notices = new ApprovalNotices(bus, codec);
    return () -> {
      announcements.open("cordon-review-notices", notices::announce);
      inbox.open(
          Topics.APPROVAL_DECISIONS,
          "cordon-review-answers",
          new AnswerTopic(inbox, answers, notices));
    };
  }

  private static Origins mirrors(Settings settings) throws IOException {
    return new Origins(
        settings.folder(NAME).resolve("mirrors"), Transports.forWriting(settings.home()));
  }
}
