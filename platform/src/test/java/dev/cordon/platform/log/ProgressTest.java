package dev.cordon.platform.log;

import static org.assertj.core.api.Assertions.assertThatIOException;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProgressTest {
  @Test
  void aWaitWithPatienceEndsWhenOnePartitionIsStuck() throws Exception {
    Progress progress = new Progress(Map.of(0, 5L, 1, 2L));

    progress.await(Map.of(0, 5L, 1, 2L), Duration.ZERO);

    assertThatIOException()
        .isThrownBy(() -> progress.await(Map.of(0, 5L, 1, 3L), Duration.ofMillis(1)));
  }
}
