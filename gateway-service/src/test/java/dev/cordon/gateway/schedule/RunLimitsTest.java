package dev.cordon.gateway.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.LeaseSet;
import dev.cordon.schemas.run.Story;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class RunLimitsTest {
  @Test
  void aBackgroundCommandKeepsOnlyALeasedRunFromBeingIdle() {
    CommandRequested request = Story.request("agent", CommandKind.command, "codex exec");
    Story story =
        Story.external()
            .then(CommandRequested.newBuilder(request).setBackground(true).build(), "admin")
            .decided("agent", Decision.allow)
            .started("agent");
    Instant late = Story.START.plusMillis(story.run().terms().getLimits().getIdleTimeoutMs() + 1);
    assertThat(RunLimits.reached(story.run(), late).map(Failure::getCause))
        .contains("idle_timeout");

    story.then(new LeaseSet(1, late.plusSeconds(1), false), "admin");
    assertThat(RunLimits.reached(story.run(), late)).isEmpty();

    story.then(Story.exit("agent", 0), Story.NODE);
    assertThat(RunLimits.reached(story.run(), late).map(Failure::getCause))
        .contains("idle_timeout");
  }
}
