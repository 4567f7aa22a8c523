package dev.cordon.platform.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RoundsTest {
  @Test
  void thoseWhoComeDuringARoundShareTheNext() throws Exception {
    Semaphore begun = new Semaphore(0);
    Semaphore answers = new Semaphore(0);
    AtomicInteger count = new AtomicInteger();
    try (Rounds rounds =
        new Rounds(
            patience -> {
              count.incrementAndGet();
              begun.release();
              answers.acquire();
            })) {
      askWithoutWaiting(rounds);
      begun.acquire();
      for (int caller = 0; caller < 10; caller++) {
        askWithoutWaiting(rounds);
      }
      answers.release();
      begun.acquire();
      answers.release(100);
      rounds.catchUp();

      assertThat(count).hasValue(3);
    }
  }

  @Test
  void aProcessThatIsCutOffSaysSoAndGoesOnAfterwards() throws Exception {
    AtomicBoolean cutOff = new AtomicBoolean(true);
    try (Rounds rounds =
        new Rounds(
            patience -> {
              if (cutOff.get()) {
                throw new IOException("no broker answers");
              }
            })) {
      assertThatThrownBy(rounds::catchUp)
          .hasMessageContaining("cannot catch up with Kafka")
          .hasRootCauseMessage("no broker answers");
      cutOff.set(false);
      rounds.catchUp();
    }
  }

  private static void askWithoutWaiting(Rounds rounds) {
    assertThatThrownBy(() -> rounds.catchUp(Duration.ZERO)).isInstanceOf(IOException.class);
  }
}
