package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.PauseRequested;
import dev.cordon.schemas.avro.RunAssigned;
import dev.cordon.schemas.avro.RunEntered;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunExpired;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.avro.RunResumed;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.SandboxRemoved;

/** The transitions of a run that is paused, resumed, or kept after it failed. */
final class KeepingSteps {
  private KeepingSteps() {}

  static void pauseRequested(Run run, PauseRequested body, RunEvent event) {
    requireRunning(run);
    Refusal.unless(
        run.terms().getWorkspace().getPersistent(),
        "only a run whose policy has 'workspace.mode: persistent' can pause");
    run.kept.requests++;
    run.kept.pause = Kept.Pause.REQUESTED;
  }

  static void resumed(Run run, RunResumed body, RunEvent event) {
    Fold.requireNotEnded(run);
    Refusal.unless(run.kept.pause == Kept.Pause.PAUSED, "the run is not paused");
    Refusal.unless(!hasExpired(run, event), "the run has expired");
    run.kept.requests++;
    run.kept.pause = Kept.Pause.RESUMED;
    if (!run.kept.lease.hasEnded()) {
      run.kept.lease = run.kept.lease.open();
    }
    run.kept.wantedNode = body.getNode().orElse(null);
  }

  static void entered(Run run, RunEntered body, RunEvent event) {
    Refusal.unless(run.keeping().isKept(), "the run is not being kept");
    Refusal.unless(run.round.capture != null, "the run's change is not captured yet");
    run.kept.requests++;
    run.kept.entered = true;
  }

  static void expired(Run run, RunExpired body, RunEvent event) {
    Refusal.unless(hasExpired(run, event), "the run has not expired");
    if (run.hasEnded()) {
      release(run, event);
    } else {
      LifeCycle.end(run, RunState.expired, event);
    }
  }

  /** Gives up a kept run's workspace, and all that waits in it. The run stays failed. */
  static void release(Run run, RunEvent cause) {
    run.kept.released = true;
    LifeCycle.end(run, RunState.failed, cause);
  }

  /** What follows for keeping from any accepted event, which has been applied. */
  static void follow(Run run, RunEvent event) {
    Kept kept = run.kept;
    Object body = event.getBody();
    if (body instanceof RunAssigned) {
      kept.pause = Kept.Pause.NONE;
    } else if (body instanceof RunFailed) {
      kept.since = event.getAt();
    } else if (body instanceof SandboxRemoved) {
      kept.entered = false;
    }
    SnapshotSteps.noteWrites(run, body);
    if (kept.pause == Kept.Pause.REQUESTED
        && run.keeping().foreground().noneMatch(it -> it.awaitsStart() || it.hasProcesses())) {
      kept.pause = Kept.Pause.HALTED;
    }
  }

  static void requireRunning(Run run) {
    Fold.requireNotEnded(run);
    Refusal.unless(!run.keeping().isPausing(), "the run is paused, or about to be");
    Refusal.unless(run.state() == RunState.running, "the run is " + run.state() + ", not running");
    Refusal.unless(!run.round.finishRequested, "the run has been told to finish");
  }

  private static boolean hasExpired(Run run, RunEvent event) {
    return run.keeping().expiry().filter(event.getAt()::isAfter).isPresent();
  }
}
