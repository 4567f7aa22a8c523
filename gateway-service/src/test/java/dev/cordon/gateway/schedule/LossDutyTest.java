package dev.cordon.gateway.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.NodeLost;
import dev.cordon.schemas.avro.NodeMode;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.SandboxRemoved;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Story;
import dev.cordon.schemas.run.Writer;
import java.util.List;
import org.junit.jupiter.api.Test;

class LossDutyTest {
  private final World world = new World("n1");
  private final LossDuty duty = new LossDuty(world.fleet);

  @Test
  void aRunWaitsForASilentNodeAndFailsWithADeadOne() {
    Story story = Story.external();
    world.node("n1", World.TIMEOUT.minusSeconds(1), 1);
    assertThat(duty.owed(story.run(), story.now())).isEmpty();

    world.node("n1", World.TIMEOUT, 1);

    assertThat(settle(story).failure().orElseThrow().getCause()).isEqualTo("node_lost");
    assertThat(story.run().awaitsClosing()).isTrue();
  }

  @Test
  void aReviewOutlastsItsNodeUntilChangesAreRequested() {
    Story story = Story.external().inReview();
    world.order("n1", NodeMode.evicted);
    assertThat(settle(story).state()).isEqualTo(RunState.in_review);

    story.then(Story.verdict("r.change.1", ApprovalOutcome.changes_requested), "reviewer");

    assertThat(settle(story).failure().orElseThrow().getMessage()).contains("evicted");
    assertThat(story.run().awaitsClosing()).isTrue();
  }

  @Test
  void theLossAndNotTheCommandThatItEndedIsTheCause() {
    Story story = new Story(Task.newBuilder().setCommands(List.of("work"))).admitted().prepared();
    story.then(Story.request("command.1", CommandKind.command, "work"), "gateway");
    story.decided("command.1", Decision.allow).then(new NodeLost("n1", "silent"), "gateway");

    assertThat(new GatewayDuty().owed(story.run(), story.now())).isEmpty();
    assertThat(settle(story).failure().orElseThrow().getCause()).isEqualTo("node_lost");
  }

  @Test
  void aNodeCannotMakeARunGrowWithoutBound() {
    Story story = Story.external();
    world.node("n1", 1);
    String reason = "x".repeat(4 << 20);
    while (!story.run().isOverreported()) {
      assertThat(duty.owed(story.run(), story.now())).isEmpty();
      story.then(new SandboxRemoved(story.run().sandboxes(), reason), Story.NODE).sandboxed();
    }

    assertThat(settle(story).failure().orElseThrow().getCause()).isEqualTo("report_limit");
    assertThat(story.run().awaitsClosing()).isTrue();
  }

  private Run settle(Story story) {
    while (!duty.owed(story.run(), story.now()).isEmpty()) {
      story.then(duty.owed(story.run(), story.now()).get(0), Writer.service("gateway"));
    }
    return story.run();
  }
}
