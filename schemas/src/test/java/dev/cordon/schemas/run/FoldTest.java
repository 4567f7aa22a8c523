package dev.cordon.schemas.run;

import static dev.cordon.schemas.run.Story.NODE;
import static dev.cordon.schemas.run.Story.TREE;
import static dev.cordon.schemas.run.Story.verdict;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.ApprovalDecided;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.CaptureAbandoned;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandStarted;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.DeliveryStarted;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.FileWritten;
import dev.cordon.schemas.avro.RunAssigned;
import dev.cordon.schemas.avro.RunCancelled;
import dev.cordon.schemas.avro.RunClosed;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.SandboxRemoved;
import dev.cordon.schemas.avro.SandboxStarting;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.schemas.avro.WorkspaceRemoved;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FoldTest {
  private static final String CHANGE = "r.change.1";

  @Test
  void aCommandCannotStartOrExitWithoutBeingCleared() {
    Story story = Story.external().requested("undecided").held("held").requested("denied");
    story.decided("denied", Decision.deny);

    for (String id : List.of("undecided", "held", "denied")) {
      assertThat(story.refusal(new CommandStarted(id, 1, 2), NODE)).contains("not cleared");
      story.refusal(Story.exit(id, 0), NODE);
    }
  }

  @Test
  void aDecisionOfAnUnknownKindDenies() {
    Story story = Story.external().requested("c").decided("c", Decision.unknown);

    assertThat(story.stateOf("c")).isEqualTo(CommandState.denied);
  }

  @Test
  void theFirstVerdictStands() {
    Story story =
        Story.external().held("c").then(verdict("r.c", ApprovalOutcome.rejected), "first");

    story.refusal(verdict("r.c", ApprovalOutcome.approved), "second");

    assertThat(story.stateOf("c")).isEqualTo(CommandState.rejected);
  }

  @Test
  void aVerdictMustNameWhatWasShownAndComeInTime() {
    Story story = Story.external().held("c");

    assertThat(
            story.refusal(
                new ApprovalDecided("r.c", ApprovalOutcome.approved, "x", null, List.of(), null),
                "a"))
        .contains("digest");
    assertThat(story.refusal(verdict("r.c", ApprovalOutcome.unanswered), "a"))
        .contains("not lapsed");
    story.after(Story.APPROVAL_TIMEOUT.plusMillis(1));
    assertThat(story.refusal(verdict("r.c", ApprovalOutcome.approved), "a")).contains("has lapsed");
    assertThat(story.then(verdict("r.c", ApprovalOutcome.unanswered), "review").stateOf("c"))
        .isEqualTo(CommandState.unanswered);
  }

  @Test
  void aNodeOfAnOlderEpochIsRefused() {
    Story story = new Story(Task.newBuilder()).admitted().then(new RunAssigned("n1"), "gateway");
    RunEvent late = story.event(WorkspaceReady.newBuilder().setBranch("b").build(), NODE);

    story.then(new RunAssigned("n2"), "gateway").then(new RunAssigned("n1"), "gateway");

    assertThat(story.refusal(late)).contains("epoch");
  }

  @Test
  void anEventCannotUseUpTheIdOfAnotherKind() {
    Story story = Story.external();
    RunEvent squatter =
        RunEvent.newBuilder(story.event(new SandboxRemoved(1, "x"), NODE))
            .setId("RunClosed/1.1")
            .build();

    assertThat(story.refusal(squatter)).contains("another kind");
  }

  @Test
  void aLateEventOfOneRoundDoesNotCountInTheNext() {
    Story story = Story.external();
    RunEvent late = story.event(Story.request("c", CommandKind.command, "ls"), "admin");

    story.inReview().then(verdict(CHANGE, ApprovalOutcome.changes_requested), "admin");

    assertThat(story.run().state()).isEqualTo(RunState.running);
    assertThat(story.run().round().number()).isEqualTo(2);
    assertThat(story.refusal(late)).contains("another round");
  }

  @Test
  void onlyTheApprovedTreeIsDeliveredAndThenItIsTooLateToCancel() {
    Story story = Story.external().inReview();
    story.refusal(new DeliveryStarted(TREE), "review");
    story.then(verdict(CHANGE, ApprovalOutcome.approved), "admin");
    assertThat(story.refusal(new DeliveryStarted("2".repeat(40)), "review"))
        .contains("approved tree");

    story.then(new DeliveryStarted(TREE), "review");

    assertThat(story.refusal(new RunCancelled(), "admin")).contains("delivery has started");
    story.refusal(new RunFailed(new Failure("x", "x")), NODE);
  }

  @Test
  void aCancelledRunDoesNotSayThatAClearedCommandNeverRan() {
    Story story = Story.external().requested("racing").decided("racing", Decision.allow);
    story.requested("idle").decided("idle", Decision.allow).then(new RunCancelled(), "admin");

    story.started("racing").unsandboxed();

    assertThat(story.stateOf("racing")).isEqualTo(CommandState.lost);
    assertThat(story.stateOf("idle")).isEqualTo(CommandState.not_started);
  }

  @Test
  void nothingIsCapturedOrRemovedWhileASandboxMayExist() {
    Story story = Story.external().unsandboxed().then(new SandboxStarting(2), NODE);
    story.then(new RunCancelled(), "admin");

    story.refusal(ChangeCaptured.newBuilder().setTree(TREE).setPack(Story.BLOB).build(), NODE);
    story.refusal(new WorkspaceRemoved(), NODE);
    assertThat(story.unsandboxed().run().awaitsCapture()).isTrue();
  }

  @Test
  void aRunWhoseFilesCannotBeCapturedStillCloses() {
    Story story = Story.external().then(new RunCancelled(), "admin").unsandboxed();

    story
        .then(new CaptureAbandoned(new Failure("x", "too large")), NODE)
        .then(new WorkspaceRemoved(), NODE);

    assertThat(story.run().awaitsClosing()).isTrue();
    assertThat(story.run().warnings()).singleElement().asString().contains("too large");
  }

  @Test
  void nothingCountsAfterTheRunIsClosed() {
    Story story = Story.external().recorded(0).then(new WorkspaceRemoved(), NODE);
    story.then(new RunClosed(RunState.unchanged, Story.BLOB, Story.BLOB), "evidence");

    assertThat(story.refusal(new FileWritten("/a", Story.BLOB), "admin")).contains("closed");
  }

  @Test
  void theClockStopsWhileAPersonIsAwaited() {
    Story story = Story.external().after(Duration.ofMinutes(5)).held("c");
    story.after(Duration.ofMinutes(50)).then(verdict("r.c", ApprovalOutcome.approved), "admin");

    assertThat(story.run().workedAt(story.now().plusSeconds(60))).isEqualTo(Duration.ofMinutes(6));
  }

  @Test
  void anEarlierStateIsNotChangedByALaterEvent() {
    Story story = Story.external().held("c");
    Run before = story.run();

    story.then(new RunCancelled(), "admin");

    assertThat(before.state()).isEqualTo(RunState.running);
    assertThat(before.commands().open()).singleElement().matches(it -> it.action().isOpen());
    assertThat(before.approvals().hasOpen()).isTrue();
  }

  @Property(tries = 200, seed = "1")
  void eventsDeliveredAgainAtAnyLaterPointChangeNothing(@ForAll long seed) {
    Random random = new Random(seed);
    Story story = Story.external().held("c").then(verdict("r.c", ApprovalOutcome.approved), "a");
    story.started("c").then(Story.exit("c", 0), NODE).then(new FileWritten("/a", Story.BLOB), "a");
    story
        .inReview()
        .then(verdict(CHANGE, ApprovalOutcome.changes_requested), "a")
        .sandboxed()
        .inReview();
    List<RunEvent> log = new ArrayList<>();
    for (RunEvent event : story.events()) {
      log.add(event);
      log.add(log.get(random.nextInt(log.size())));
    }

    Run run = Fold.replay(log).orElseThrow();

    assertThat(run.events()).isEqualTo(story.events().size());
    assertThat(run.state()).isEqualTo(RunState.in_review);
  }
}
