package dev.cordon.evidence.retention;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.FinishRequested;
import dev.cordon.schemas.run.Story;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class BucketCollectorTest {
  @Test
  void whatIsStagedStaysWhileARunOwesItsCapture() {
    Instant now = Story.START.plus(Duration.ofDays(9));
    Story story = Story.external();
    assertThat(BucketCollector.abandonedBefore(List.of(story.run()), now))
        .isEqualTo(now.minus(Duration.ofHours(1)));
    story.then(new FinishRequested(), "admin").unsandboxed();
    assertThat(BucketCollector.abandonedBefore(List.of(story.run()), now)).isBefore(Story.START);
  }
}
