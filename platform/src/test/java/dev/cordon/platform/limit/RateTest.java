package dev.cordon.platform.limit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RateTest {
  private long now = Long.MAX_VALUE - 5; // The JVM's clock may wrap.

  @Test
  void aMinutesWorthComesAtOnceAndWaitingAsToldIsEnough() {
    Rate rate = new Rate(6, () -> now);
    for (int i = 0; i < 6; i++) {
      assertThat(rate.take("a")).isEmpty();
    }
    assertThat(rate.take("a")).contains(Duration.ofSeconds(10));
    assertThat(rate.take("b")).isEmpty();
    now += Duration.ofMillis(9500).toNanos();
    assertThat(rate.take("a")).contains(Duration.ofSeconds(1));
    now += Duration.ofMillis(500).toNanos();
    assertThat(rate.take("a")).isEmpty();
    assertThat(rate.take("a")).isPresent();
  }

  @Test
  void restEarnsNoMoreThanAMinutesWorth() {
    Rate rate = new Rate(1, () -> now);
    assertThat(rate.take("a")).isEmpty();
    now += Duration.ofHours(1).toNanos();
    assertThat(rate.take("a")).isEmpty();
    assertThat(rate.take("a")).isPresent();
  }

  @Test
  void aCrowdOfKeysPushesOutOnlyTheQuietOnes() {
    Rate rate = new Rate(1, () -> now);
    assertThat(rate.take("quiet")).isEmpty();
    assertThat(rate.take("loud")).isEmpty();
    for (int i = 0; i < 60_000; i++) {
      assertThat(rate.take("key " + i).isEmpty() && rate.take("loud").isPresent()).isTrue();
    }
    assertThat(rate.take("quiet")).isEmpty();
  }

  @Test
  void aSeatThatIsLeftCanBeTakenAgain() {
    Seats seats = new Seats(1);
    assertThat(List.of(seats.take("a"), seats.take("a"), seats.take("b")))
        .containsExactly(true, false, true);
    seats.leave("a");
    assertThat(seats.take("a")).isTrue();
  }

  @Test
  void theManualStatesEachSettingWithItsDefault() throws IOException {
    List<String> rows = Files.readAllLines(Path.of("../docs/operations.md"));
    for (Limit limit : Limit.values()) {
      assertThat(rows.stream().filter(row -> row.contains("| `" + limit.setting() + "` |")))
          .as(limit.setting())
          .isNotEmpty()
          .allMatch(row -> row.replace(",", "").contains("| " + limit.usual() + " "));
    }
  }
}
