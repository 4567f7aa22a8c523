package dev.cordon.executor.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DiskMeterTest {
  private long used = 50;
  private long free = 10_000;
  private long now;
  private int walks;
  private DiskMeter meter;

  @BeforeEach
  void start() throws IOException {
    meter =
        new DiskMeter(
            100,
            () -> {
              walks++;
              return used;
            },
            () -> free,
            () -> now);
  }

  @Test
  void itDoesNotWalkUntilABreachIsPossible() throws IOException {
    assertThat(write(30)).isFalse();
    assertThat(walks).isEqualTo(1);
    assertThat(write(30)).isTrue();
  }

  @Test
  void anotherRunsWritesAreNoBreach() throws IOException {
    free -= 500;
    assertThat(meter.grewPastLimit(true)).isFalse();
  }

  @Test
  void growthHiddenByAnotherRunsDeletionsIsFoundLater() throws IOException {
    used += 500;
    assertThat(meter.grewPastLimit(false)).isFalse();
    now += TimeUnit.SECONDS.toNanos(2);
    assertThat(meter.grewPastLimit(false)).isTrue();
  }

  @Test
  void foldersOverTheLimitMayShrinkButNotGrow() throws IOException {
    assertThat(write(500)).isTrue();
    now += TimeUnit.SECONDS.toNanos(2);
    assertThat(write(-100)).isFalse();
    assertThat(write(1)).isTrue();
  }

  @Test
  void whatAWalkHasCountedIsNotFoundAgain() throws IOException {
    used += 500;
    assertThat(meter.walk()).isTrue();
    now += TimeUnit.SECONDS.toNanos(2);
    assertThat(meter.grewPastLimit(false)).isFalse();
  }

  private boolean write(long bytes) throws IOException {
    used += bytes;
    free -= bytes;
    return meter.grewPastLimit(false);
  }
}
