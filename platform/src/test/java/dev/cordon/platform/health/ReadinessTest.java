package dev.cordon.platform.health;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.bus.Received;
import dev.cordon.schemas.Topics;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;

class ReadinessTest {
  private Instant now = Instant.EPOCH;

  @Test
  void aFailureIsNamedWithoutItsMessage() throws InterruptedException {
    Check refusing =
        Check.reaching(
            "tables",
            () -> {
              throw new IOException("password swordfish was refused");
            });
    Map<String, String> found =
        new Readiness(
                List.of(Check.reaching("kafka", () -> {}), refusing),
                Duration.ZERO,
                Duration.ofMinutes(1))
            .look();
    assertThat(found.get("kafka")).isEqualTo(Readiness.OK);
    assertThat(found.get("tables")).contains("cannot be reached").doesNotContain("swordfish");
  }

  @Test
  void aCheckThatHangsIsAskedOnceAndHoldsNobody() throws InterruptedException {
    CountDownLatch answer = new CountDownLatch(1);
    Semaphore asked = new Semaphore(0);
    Check hanging =
        Check.reaching(
            "kafka",
            () -> {
              asked.release();
              answer.await();
            });
    Readiness readiness = new Readiness(List.of(hanging), Duration.ZERO, Duration.ofMillis(1));
    for (int i = 0; i < 20; i++) {
      assertThat(readiness.look()).containsEntry("kafka", "does not answer");
    }
    asked.acquire();
    assertThat(asked.availablePermits()).isZero();
    answer.countDown();
  }

  @Test
  void aRecordThatKeepsFailingShowsUntilItIsPassed() {
    Holdups holdups = new Holdups(() -> now);
    Letter letter = new Letter(Topics.RUNS, "SHOP-1".getBytes(UTF_8), null, Map.of());
    try (Holdups.Hold hold = holdups.hold(Holdups.FOLLOWER, new Received(letter, 2, 7, now))) {
      assertThat(MDC.get("run")).isEqualTo("SHOP-1");
      now = now.plusSeconds(6);
      assertThat(holdups.stuck()).isEmpty();
      hold.failed();
      assertThat(holdups.stuck()).map(Holdups.Stuck::place).containsExactly("cordon.runs-2@7");
    }
    assertThat(holdups.stuck()).isEmpty();
    assertThat(MDC.get("run")).isNull();
  }
}
