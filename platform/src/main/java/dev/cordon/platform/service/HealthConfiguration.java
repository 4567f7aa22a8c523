package dev.cordon.platform.service;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.disk.DiskFull;
import dev.cordon.platform.disk.Space;
import dev.cordon.platform.health.Check;
import dev.cordon.platform.health.Holdups;
import dev.cordon.platform.health.Readiness;
import dev.cordon.platform.kafka.StreamBus;
import dev.cordon.platform.log.Freshness;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.Topics;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What makes any process ready. */
@Configuration(proxyBeanMethods = false)
class HealthConfiguration {
  private static final Duration FRESH = Duration.ofMillis(500);
  private static final Duration PATIENCE = Duration.ofSeconds(3);
  private static final Duration TO_CATCH_UP = Duration.ofSeconds(2);

  /** No request waits for the reader of output, so it is held to a number of records. */
  private static final long MOST_BEHIND = 5000;

  @Bean
  Holdups holdups(StreamBus bus) {
    return bus.holdups();
  }

  @Bean
  Readiness readiness(StreamBus bus, Freshness freshness, Runs runs, Blobs blobs, Space space) {
    List<Check> checks =
        List.of(
            Check.reaching("kafka", () -> bus.ends(Topics.RUNS)),
            new Check("readers", () -> behind(bus, freshness)),
            Check.reaching("tables", () -> runs.newest(Optional.empty(), Optional.empty(), 1)),
            Check.reaching("blobs", () -> blobs.has(Digest.of(""))),
            new Check("disk", () -> full(space)));
    return new Readiness(checks, FRESH, PATIENCE);
  }

  private static Optional<String> behind(StreamBus bus, Freshness freshness)
      throws IOException, InterruptedException {
    for (Holdups.Stuck stuck : bus.holdups().stuck()) {
      if (stuck.isFollower()) {
        return Optional.of("stuck at " + stuck.place() + "; this process's log has the cause");
      }
    }
    long allowed = MOST_BEHIND;
    try {
      freshness.catchUp(TO_CATCH_UP);
    } catch (IOException notInTime) {
      allowed = 0;
    }
    for (StreamBus.Lag lag : bus.lags()) {
      if (lag.reader().equals(Holdups.FOLLOWER) && lag.records() > allowed) {
        return Optional.of(lag.records() + " records behind on " + lag.topic());
      }
    }
    return Optional.empty();
  }

  private static Optional<String> full(Space space) {
    try {
      space.requireForNewWork();
      return Optional.empty();
    } catch (DiskFull full) {
      return Optional.ofNullable(full.getMessage());
    }
  }
}
