package dev.cordon.schemas.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.ActionDropped;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.ChangeDelivered;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.DeliveryKind;
import dev.cordon.schemas.avro.DeliveryStarted;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.FinishRequested;
import dev.cordon.schemas.avro.NodeLost;
import dev.cordon.schemas.avro.PauseRequested;
import dev.cordon.schemas.avro.RunAssigned;
import dev.cordon.schemas.avro.RunCancelled;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.SandboxRemoved;
import dev.cordon.schemas.avro.SandboxTerms;
import dev.cordon.schemas.avro.SnapshotTaken;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.WorkspaceRestored;
import dev.cordon.schemas.avro.WorkspaceTerms;
import java.util.List;
import org.apache.avro.specific.SpecificRecord;
import org.junit.jupiter.api.Test;

class NodeLossTest {
  private static final String NODE = Story.NODE;
  private static final String GATEWAY = Writer.service("gateway");
  private static final NodeLost LOST = new NodeLost("n1", "it was silent");
  private static final RunFailed FAILED = new RunFailed(new Failure("node_lost", "lost"));

  @Test
  void whatRanOrMayHaveRunIsLostAndTheRunClosesWithoutItsNode() {
    Story story = running(Story.external(), "running").held("held");
    story.requested("cleared").decided("cleared", Decision.allow);

    story.then(LOST, GATEWAY).then(FAILED, GATEWAY);

    assertThat(story.stateOf("running")).isEqualTo(CommandState.lost);
    assertThat(story.stateOf("cleared")).isEqualTo(CommandState.lost);
    assertThat(story.stateOf("held")).isEqualTo(CommandState.not_started);
    assertThat(story.run().loss().orElseThrow()).contains("n1", "it was silent", "persistent");
    assertThat(story.run().warnings()).anyMatch(it -> it.contains("the change was not kept"));
    assertThat(story.run().awaitsClosing()).isTrue();
  }

  @Test
  void aLostNodeIsNotHeardAgain() {
    Story story = running(Story.external(), "c").then(LOST, GATEWAY);

    for (SpecificRecord late : List.of(Story.exit("c", 0), new SandboxRemoved(1, "gone"), FAILED)) {
      assertThat(story.refusal(late, NODE)).contains("not assigned");
    }
  }

  @Test
  void aRunWithNoCheckoutIsQueuedAgainButNotForEver() {
    Story story = new Story(Task.newBuilder()).admitted();
    for (int move = 1; move <= 3; move++) {
      story.then(new RunAssigned("n1"), GATEWAY).then(LOST, GATEWAY);
      assertThat(story.run().awaitsNode()).isTrue();
      assertThat(story.run().state()).isEqualTo(RunState.queued);
    }

    story.then(new RunAssigned("n1"), GATEWAY).then(LOST, GATEWAY);

    assertThat(story.run().loss().orElseThrow()).contains("lost 4 nodes");
    assertThat(story.then(FAILED, GATEWAY).run().awaitsClosing()).isTrue();
  }

  @Test
  void aPersistentRunGoesOnFromItsLastSnapshotUnderANewEpoch() {
    Story story = running(checkpointed(Task.newBuilder().setAgent("external")), "saved");
    running(snapshot(story.then(Story.exit("saved", 0), NODE)), "unsaved").requested("undecided");
    RunEvent repeat = story.event(LOST, GATEWAY);

    story.then(LOST, GATEWAY).then(new RunAssigned("n1"), GATEWAY);

    assertThat(story.run().epoch()).isEqualTo(2);
    assertThat(story.run().keeping().dueRestoration().orElseThrow().number()).isEqualTo(2);
    assertThat(story.run().warnings()).anyMatch(it -> it.contains("goes on from snapshot 2"));
    story.refusal(repeat);
    story.then(new WorkspaceRestored(1, 2), NODE).sandboxed();
    assertThat(story.run().state()).isEqualTo(RunState.running);
    assertThat(story.stateOf("undecided")).isEqualTo(CommandState.pending);
    assertThat(story.stateOf("unsaved")).isEqualTo(CommandState.lost);
  }

  @Test
  void aPersistentRunWithNoSnapshotCannotMove() {
    Story story = story(Task.newBuilder().setAgent("external"), persistent()).then(LOST, GATEWAY);

    assertThat(story.run().awaitsNode()).isFalse();
    assertThat(story.run().loss().orElseThrow()).contains("no snapshot");
  }

  @Test
  void noStepOfATaskIsTakenForDoneUnlessASnapshotHoldsIt() {
    Task.Builder task = Task.newBuilder().setCommands(List.of("first", "second"));

    Story unsaved = checkpointed(task).stepExits(0).then(LOST, GATEWAY);
    Story saved = snapshot(checkpointed(task).stepExits(0)).then(LOST, GATEWAY);

    assertThat(unsaved.run().awaitsNode()).isFalse();
    assertThat(unsaved.run().loss().orElseThrow()).contains("cannot be run twice");
    assertThat(saved.run().awaitsNode()).isTrue();
    assertThat(((Script.Step) Script.next(saved.run())).text()).isEqualTo("second");
  }

  @Test
  void finishedWorkDoesNotGoToReviewInPart() {
    Story story = running(checkpointed(Task.newBuilder().setAgent("external")), "c");
    story.then(Story.exit("c", 0), NODE).then(new FinishRequested(), "admin");

    assertThat(story.then(LOST, GATEWAY).run().loss().orElseThrow()).contains("finished work");
  }

  @Test
  void aRunThatWasPausingEndsUpPausedAndCanCloseFromThere() {
    Story story = running(checkpointed(Task.newBuilder().setAgent("external")), "c");

    story.then(new PauseRequested(1), "admin").then(LOST, GATEWAY);

    assertThat(story.run().state()).isEqualTo(RunState.paused);
    assertThat(story.then(new RunCancelled(), "admin").run().awaitsClosing()).isTrue();
  }

  @Test
  void aCapturedChangeIsDeliveredWithoutItsNodeWhichCannotStopIt() {
    Story story = Story.external().inReview();
    assertThat(story.refusal(LOST, GATEWAY)).contains("does not need its node");
    assertThat(story.refusal(FAILED, NODE)).contains("out of its node's hands");

    story
        .then(Story.verdict("r.change.1", ApprovalOutcome.approved), "reviewer")
        .then(new DeliveryStarted(Story.TREE), "review")
        .then(
            ChangeDelivered.newBuilder().setTree(Story.TREE).setKind(DeliveryKind.patch).build(),
            "review")
        .then(LOST, GATEWAY);

    assertThat(story.run().state()).isEqualTo(RunState.delivered);
    assertThat(story.run().awaitsClosing()).isTrue();
  }

  @Test
  void aFailedRunIsKeptNoLonger() {
    Story story =
        story(
            Task.newBuilder().setAgent("external"),
            WorkspaceTerms.newBuilder().setKeepFailedMs(60_000));
    assertThat(story.then(FAILED, GATEWAY).run().keeping().isKept()).isTrue();

    assertThat(story.then(LOST, GATEWAY).run().keeping().isKept()).isFalse();
    assertThat(story.run().awaitsClosing()).isTrue();
  }

  @Test
  void aNodeCannotUseUpTheIdOfAnotherEvent() {
    Story story = Story.external().held("held").requested("other");
    RunEvent own = story.event(new ActionDropped("other", "gone"), NODE);

    assertThat(story.refusal(RunEvent.newBuilder(own).setId("ActionDropped/held").build()))
        .contains("does not follow from its cause");
  }

  @Test
  void aReportThatCannotBeFoldedIsRefusedAndStopsNoReader() {
    Story story = running(Story.external(), "c");
    RunEvent broken = story.event(new SandboxRemoved(1, "gone"), NODE);
    broken.put("at", null);

    assertThat(story.refusal(broken)).contains("cannot be folded");
  }

  private static WorkspaceTerms.Builder persistent() {
    return WorkspaceTerms.newBuilder().setPersistent(true).setExpiresAfterMs(86_400_000);
  }

  private static Story story(Task.Builder task, WorkspaceTerms.Builder terms) {
    return new Story(task).admitted(terms, SandboxTerms.newBuilder()).prepared();
  }

  private static Story checkpointed(Task.Builder task) {
    return snapshot(story(task, persistent().setCheckpoints(true)));
  }

  private static Story running(Story story, String command) {
    return story.requested(command).decided(command, Decision.allow).started(command);
  }

  private static Story snapshot(Story story) {
    Keeping keeping = story.run().keeping();
    int number = keeping.snapshots().size() + 1;
    return story.then(
        SnapshotTaken.newBuilder()
            .setNumber(number)
            .setKind(keeping.dueSnapshot().orElseThrow())
            .setSeq(story.run().events())
            .setRoot("root" + number)
            .build(),
        NODE);
  }
}
