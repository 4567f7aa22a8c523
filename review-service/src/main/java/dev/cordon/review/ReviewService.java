package dev.cordon.review;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Inbox;
import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.door.Door;
import dev.cordon.platform.door.Doorway;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Ownership;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.git.remote.Origins;
import dev.cordon.platform.git.remote.Transports;
import dev.cordon.platform.log.Announcements;
import dev.cordon.platform.log.Freshness;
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
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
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
  Worker branchRetention(
      Superseded branches,
      Ownership ownership,
      Freshness freshness,
      Settings settings,
      InstantSource clock) {
    return Hourly.atLeader(
        ownership,
        freshness,
        () -> {
          Optional<Duration> kept = Retention.read(settings.home()).branches();
          if (kept.isPresent()) {
            branches.collect(clock.instant().minus(kept.get()), true);
          }
        });
  }

  /** Each replica has mirrors of its own. */
  @Bean
  Worker mirrorRetention(Settings settings, InstantSource clock) {
    return new Hourly(
        () ->
            mirrors(settings)
                .forgetUnusedSince(
                    clock.instant().minus(Retention.read(settings.home()).mirrors())));
  }

  @Bean
  ApprovalNotices approvalNotices(Bus bus, Codec codec) {
    return new ApprovalNotices(bus, codec);
  }

  @Bean
  Worker approvalRequests(Announcements announcements, ApprovalNotices notices) {
    return () -> announcements.open("cordon-review-notices", notices::announce);
  }

  @Bean
  Worker decisionDoor(
      Settings settings, Bus bus, Inbox inbox, Answers answers, ApprovalNotices notices) {
    return new Doorway(
        Door.decisions,
        "cordon-review-answers",
        bus,
        inbox,
        new ConfigFile(settings.home()),
        new AnswerTopic(inbox, answers, notices));
  }

  private static Origins mirrors(Settings settings) throws IOException {
    return new Origins(
        settings.folder(NAME).resolve("mirrors"), Transports.forWriting(settings.home()));
  }
}
