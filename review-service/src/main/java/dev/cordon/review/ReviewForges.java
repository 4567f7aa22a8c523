package dev.cordon.review;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Ownership;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.git.remote.Transports;
import dev.cordon.platform.log.Announcements;
import dev.cordon.platform.log.Freshness;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.log.ServiceState;
import dev.cordon.platform.service.Settings;
import dev.cordon.review.delivery.DeliveryDuty;
import dev.cordon.review.delivery.PullRequests;
import dev.cordon.review.fate.Fates;
import dev.cordon.review.forge.Forges;
import dev.cordon.review.http.ForgeRoutes;
import dev.cordon.review.http.WebhookRoutes;
import dev.cordon.review.notify.Notifier;
import dev.cordon.review.outbox.Replica;
import dev.cordon.review.push.BranchPusher;
import dev.cordon.review.tracker.Asks;
import dev.cordon.review.tracker.Replies;
import dev.cordon.review.tracker.Submissions;
import dev.cordon.review.tracker.Trackers;
import dev.cordon.review.tracker.Webhooks;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/**
 * The review service's parts that deal with other servers: delivery, trackers and notifications.
 */
@Configuration(proxyBeanMethods = false)
@Import({WebhookRoutes.class, ForgeRoutes.class})
class ReviewForges {
  private static final String NAME = "review";

  private final Settings settings;
  private final Runs runs;
  private final InstantSource clock;
  private final ConfigFile config;
  private final Path folder;

  ReviewForges(Settings settings, Runs runs, InstantSource clock) throws IOException {
    this.settings = settings;
    this.runs = runs;
    this.clock = clock;
    config = new ConfigFile(settings.home());
    folder = settings.folder(NAME);
  }

  @Bean
  Replica reviewReplica(Bus bus, Codec codec, Ownership ownership, Freshness freshness)
      throws IOException, InterruptedException {
    return new Replica(new ServiceState(bus, codec, NAME), ownership, freshness, clock);
  }

  @Bean
  Forges forges() {
    return new Forges(config, clock);
  }

  @Bean
  PullRequests pullRequests(Blobs blobs, Forges forges, Replica replica) {
    return new PullRequests(
        forges,
        runs,
        Transports.forWriting(settings.home()),
        with -> new BranchPusher(blobs, folder, with),
        settings.publicUrl(),
        replica);
  }

  @Bean
  Worker deliveryDuty(Duties duties, Blobs blobs, PullRequests pullRequests) {
    BranchPusher pusher = new BranchPusher(blobs, folder, Transports.forWriting(settings.home()));
    return duties.ofService(NAME, new DeliveryDuty(pusher, pullRequests));
  }

  @Bean
  Trackers trackers(Forges forges) {
    return new Trackers(config, forges, clock);
  }

  @Bean
  Submissions trackerSubmissions(Bus bus, Codec codec) {
    return new Submissions(bus, codec, runs);
  }

  @Bean
  Replies trackerReplies(Replica replica, Trackers trackers) {
    return new Replies(replica, trackers, runs, settings.publicUrl());
  }

  @Bean
  Asks trackerAsks(Replica replica, Trackers trackers, Submissions submissions, Replies replies) {
    return new Asks(replica, trackers, runs, submissions, replies);
  }

  @Bean
  Fates pullRequestFates(Replica replica, Forges forges, Bus bus, Codec codec) {
    return new Fates(replica, forges, runs, bus, codec);
  }

  @Bean
  Webhooks webhooks(Trackers trackers, Asks asks, Fates fates) {
    return new Webhooks(trackers, asks, fates, clock);
  }

  @Bean
  Notifier approvalNotifier(Replica replica) {
    return new Notifier(replica, config, runs, settings.publicUrl());
  }

  @Bean
  Worker outboxes(
      Announcements announcements, Asks asks, Replies replies, Fates fates, Notifier notifier) {
    List<Worker> all = List.of(asks.outbox(), replies.outbox(), fates.outbox(), notifier.outbox());
    return new Worker() {
      @Override
      public void start() throws IOException, InterruptedException {
        for (Worker outbox : all) {
          outbox.start();
        }
        announcements.open(
            "cordon-review-outboxes",
            (entry, run) -> {
              fates.announce(entry, run);
              notifier.announce(entry, run);
            });
      }

      @Override
      public void close() {
        all.forEach(Worker::close);
      }
    };
  }
}
