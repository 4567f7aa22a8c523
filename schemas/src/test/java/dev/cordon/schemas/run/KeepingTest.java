package dev.cordon.schemas.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.PauseRequested;
import dev.cordon.schemas.avro.RewindRequested;
import dev.cordon.schemas.avro.RunAssigned;
import dev.cordon.schemas.avro.RunCancelled;
import dev.cordon.schemas.avro.RunEntered;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunExpired;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.avro.RunResumed;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.SandboxTerms;
import dev.cordon.schemas.avro.SnapshotTaken;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TemplateChosen;
import dev.cordon.schemas.avro.TemplateSettled;
import dev.cordon.schemas.avro.TemplateTerms;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.schemas.avro.WorkspaceRestored;
import dev.cordon.schemas.avro.WorkspaceTerms;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class KeepingTest {
  private static final Duration DAY = Duration.ofDays(1);
  private static final String NODE = Story.NODE;

  @Test
  void onlyAPersistentRunPauses() {
    assertThat(Story.external().refusal(new PauseRequested(1), "admin"))
        .contains("mode: persistent");
  }

  @Test
  void aPauseWaitsForARunningCommandAndTakesNoNewOne() {
    Story story = persistent().requested("c").decided("c", Decision.allow).started("c");

    story.then(new PauseRequested(1), "admin");

    assertThat(story.run().wantsSandbox()).isTrue();
    assertThat(story.refusal(Story.request("d", CommandKind.command, "ls"), "admin"))
        .contains("paused");
    story.then(Story.exit("c", 0), NODE);
    assertThat(story.run().wantsSandbox()).isFalse();
    assertThat(story.run().keeping().dueSnapshot()).as("not while the sandbox can write").isEmpty();
    assertThat(story.unsandboxed().run().awaitsCapture()).isFalse();
    assertThat(snapshot(story, "root").run().state()).isEqualTo(RunState.paused);
  }

  @Test
  void aPauseWhoseSnapshotFailsLosesNothing() {
    Story story = snapshot(persistent().then(new PauseRequested(1), "admin").unsandboxed(), null);

    assertThat(story.run().keeping().isStowed()).isFalse();
    assertThat(story.run().wantsSandbox()).isTrue();
  }

  @Test
  void aResumedRunStartsANewEpochAndItsOldNodeIsNotHeard() {
    Story story = paused(persistent());
    RunEvent late = story.event(new RunFailed(new Failure("late", "late")), NODE);

    story.then(new RunResumed(2, null), "admin").then(new RunAssigned("n2"), "gateway");

    assertThat(story.refusal(late)).contains("not assigned");
    assertThat(story.run().wantsSandbox()).as("not before its files are back").isFalse();
    assertThat(story.then(new WorkspaceRestored(1, 1), Writer.node("n2")).run().wantsSandbox())
        .isTrue();
  }

  @Test
  void aPauseStopsTheClockAndKeepsWhatWaitsForApproval() {
    Story story = paused(persistent().held("c"));

    assertThat(story.run().approvals().hasOpen()).isTrue();
    assertThat(paused(persistent()).run().workedAt(Story.START.plus(DAY))).isZero();
  }

  @Test
  void aPausedRunExpiresOnlyOnceItsTimeHasPassedAndIsStillCaptured() {
    Story story = paused(persistent()).after(DAY);
    assertThat(story.refusal(new RunExpired(), "gateway")).contains("not expired");

    story.after(Duration.ofMillis(1));

    assertThat(story.refusal(new RunResumed(2, null), "admin")).contains("has expired");
    assertThat(story.then(new RunExpired(), "gateway").run().state()).isEqualTo(RunState.expired);
    assertThat(story.run().keeping().dueRestoration()).isPresent();
    assertThat(story.run().awaitsRemoval()).isFalse();
  }

  @Test
  void aKeptRunIsEnteredOnlyAfterItsCaptureWhichThenStands() {
    Story story = external(WorkspaceTerms.newBuilder().setKeepFailedMs(DAY.toMillis()));
    story.then(new RunFailed(new Failure("why", "why")), "gateway").unsandboxed();
    assertThat(story.refusal(new RunEntered(1), "admin")).contains("not captured");
    story.then(ChangeCaptured.newBuilder().setTree(Story.TREE).setPack(Story.BLOB).build(), NODE);
    assertThat(story.refusal(Story.request("c", CommandKind.command, "ls"), "admin"))
        .contains("ended");

    story.then(new RunEntered(1), "admin").sandboxed().held("c");

    assertThat(story.run().awaitsRemoval()).isFalse();
    story.then(new RunCancelled(), "admin").unsandboxed();
    assertThat(story.run().state()).isEqualTo(RunState.failed);
    assertThat(story.run().approvals().hasOpen()).isFalse();
    assertThat(story.run().awaitsCapture()).isFalse();
    assertThat(story.run().awaitsRemoval()).isTrue();
  }

  @Test
  void aCheckpointIsDueWhenTheLastOfSeveralCommandsEndsAndNamesThemAll() {
    Story story = snapshot(external(WorkspaceTerms.newBuilder().setCheckpoints(true)), "start");
    for (String id : List.of("b", "a")) {
      story.requested(id).decided(id, Decision.allow).started(id);
    }

    assertThat(story.then(Story.exit("a", 0), NODE).run().keeping().holdsCommands()).isFalse();
    assertThat(story.then(Story.exit("b", 1), NODE).run().keeping().holdsCommands()).isTrue();
    assertThat(story.run().keeping().writers()).containsExactly("b", "a");
    assertThat(snapshot(story, "next").run().keeping().writers()).isEmpty();
    assertThat(story.run().keeping().holdsCommands()).isFalse();
  }

  @Test
  void aRewindNeedsARealSnapshotAndNoOpenCommand() {
    Story story = snapshot(external(WorkspaceTerms.newBuilder().setCheckpoints(true)), "start");

    assertThat(story.refusal(new RewindRequested(1, 2), "admin")).contains("no snapshot 2");
    assertThat(story.held("c").refusal(new RewindRequested(1, 1), "admin"))
        .contains("has not ended");
  }

  @Test
  void aTemplateIsStoredOnlyAfterAGoodSetUpAndBeforeAnyOfTheTask() {
    Story story =
        new Story(Task.newBuilder().setCommands(List.of("work")))
            .admitted(
                WorkspaceTerms.newBuilder(),
                SandboxTerms.newBuilder()
                    .setTemplate(new TemplateTerms("t", List.of("build"), List.of())))
            .then(new RunAssigned("n1"), "gateway")
            .then(WorkspaceReady.newBuilder().setBranch("agent/r").build(), NODE);
    assertThat(story.run().wantsSandbox()).isFalse();
    story.then(new TemplateChosen("key", false), NODE).sandboxed();
    assertThat(story.refusal(new TemplateSettled(true), NODE)).contains("not over");

    story.stepExits(0);

    assertThat(story.refusal(Story.request("command.1", CommandKind.command, "work"), "gateway"))
        .contains("next step");
    story.unsandboxed().then(new TemplateSettled(true), NODE).sandboxed();
    assertThat(Script.next(story.run()))
        .isEqualTo(new Script.Step("command.1", CommandKind.command, "work"));
  }

  private static Story external(WorkspaceTerms.Builder terms) {
    return new Story(Task.newBuilder().setAgent("external"))
        .admitted(terms, SandboxTerms.newBuilder())
        .prepared();
  }

  private static Story persistent() {
    return external(
        WorkspaceTerms.newBuilder().setPersistent(true).setExpiresAfterMs(DAY.toMillis()));
  }

  private static Story paused(Story story) {
    return snapshot(story.then(new PauseRequested(1), "admin").unsandboxed(), "root");
  }

  private static Story snapshot(Story story, @Nullable String root) {
    Keeping keeping = story.run().keeping();
    return story.then(
        SnapshotTaken.newBuilder()
            .setNumber(keeping.snapshots().size() + 1)
            .setKind(keeping.dueSnapshot().orElseThrow())
            .setSeq(story.run().events())
            .setRoot(root)
            .build(),
        NODE);
  }
}
