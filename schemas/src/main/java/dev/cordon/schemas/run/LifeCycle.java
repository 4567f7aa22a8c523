package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.FinishRequested;
import dev.cordon.schemas.avro.RunAdmitted;
import dev.cordon.schemas.avro.RunAssigned;
import dev.cordon.schemas.avro.RunCancelled;
import dev.cordon.schemas.avro.RunClosed;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.SandboxRemoved;
import dev.cordon.schemas.avro.SandboxStarted;
import dev.cordon.schemas.avro.SandboxStarting;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.schemas.avro.WorkspaceRemoved;

/** The transitions of the run as a whole: its node, its workspace, its sandboxes and its end. */
final class LifeCycle {
  private LifeCycle() {}

  static void admitted(Run run, RunAdmitted body, RunEvent event) {
    Fold.requireNotEnded(run);
    Refusal.unless(run.admission == null, "the policy is pinned already");
    run.admission = body;
  }

  static void assigned(Run run, RunAssigned body, RunEvent event) {
    Fold.requireNotEnded(run);
    Refusal.unless(run.admission != null, "the run has no policy yet");
    Refusal.unless(
        run.workspace == null || run.keeping().awaitsNode(), "the run has a workspace on its node");
    Refusal.unless(event.getEpoch() == run.epoch + 1, "it is not the next epoch");
    run.node = body.getNode();
    run.epoch = event.getEpoch();
    run.loss = null;
  }

  static void workspaceReady(Run run, WorkspaceReady body, RunEvent event) {
    Fold.requireNotEnded(run);
    Refusal.unless(run.node != null && run.workspace == null, "no workspace is awaited");
    run.workspace = body;
    run.warnings = run.warnings.plusAll(body.getWarnings());
  }

  static void sandboxStarting(Run run, SandboxStarting body, RunEvent event) {
    Refusal.unless(run.wantsSandbox() && !run.holdsSandbox, "no sandbox is awaited");
    Refusal.unless(body.getSandbox() == run.sandboxes + 1, "it is not the next sandbox");
    run.holdsSandbox = true;
    run.sandboxes = body.getSandbox();
  }

  static void sandboxStarted(Run run, SandboxStarted body, RunEvent event) {
    Fold.requireLive(run);
    Refusal.unless(
        run.holdsSandbox && run.sandbox == null && body.getSandbox() == run.sandboxes,
        "that sandbox is not starting");
    run.sandbox = body;
    run.lastSandbox = body;
    run.hasRun |= Script.servicesAreReady(run);
    run.warnings = run.warnings.plusAll(body.getWarnings());
  }

  /** A write that happened is a fact, so only its being too late for the capture refuses it. */
  static void fileWritten(Run run, Object body, RunEvent event) {
    Refusal.unless(run.hasRun && run.round.capture == null, "no workspace is in use");
  }

  static void finishRequested(Run run, FinishRequested body, RunEvent event) {
    Fold.requireNotEnded(run);
    Fold.requireThisRound(run, event);
    Refusal.unless(run.isExternal(), "only a run with an external agent is finished by request");
    Refusal.unless(!run.round.finishRequested, "the run is finishing already");
    Refusal.unless(!run.keeping().isPausing(), "the run is paused; resume it first");
    run.round.finishRequested = true;
  }

  static void sandboxRemoved(Run run, SandboxRemoved body, RunEvent event) {
    Refusal.unless(
        run.holdsSandbox && body.getSandbox() == run.sandboxes, "that sandbox is not the live one");
    run.sandbox = null;
    run.holdsSandbox = false;
    CommandSteps.sandboxGone(run, body.getReason(), event);
  }

  static void failed(Run run, RunFailed body, RunEvent event) {
    Fold.requireNotEnded(run);
    Refusal.unless(
        !run.round.deliveryStarted || event.getBy().equals(Writer.service("review")),
        "delivery has started, and only its own failure can end the run");
    Refusal.unless(
        run.round.capture == null || !Writer.isNode(event.getBy()),
        "the change is captured, and out of its node's hands");
    run.failure = body.getFailure();
    end(run, RunState.failed, event);
  }

  static void cancelled(Run run, RunCancelled body, RunEvent event) {
    if (run.keeping().isKept()) {
      KeepingSteps.release(run, event);
      return;
    }
    Fold.requireNotEnded(run);
    Refusal.unless(!run.round.deliveryStarted, "delivery has started");
    end(run, RunState.cancelled, event);
  }

  static void workspaceRemoved(Run run, WorkspaceRemoved body, RunEvent event) {
    Refusal.unless(run.awaitsRemoval(), "the workspace is still needed, or gone already");
    run.workspaceRemoved = true;
  }

  static void closed(Run run, RunClosed body, RunEvent event) {
    Refusal.unless(run.awaitsClosing(), "the run is not ready to close");
    Refusal.unless(body.getState() == run.end, "the run ended otherwise");
    run.closing = body;
  }

  /**
   * Ends the run and all that waits in it. A cleared command is left to the live sandbox's
   * executor, which may be starting it at this moment: the log must not say that it never ran.
   */
  static void end(Run run, RunState state, RunEvent cause) {
    run.end = state;
    CloneSteps.drop(run);
    for (Action action : run.actions.open()) {
      ActionSteps.drop(run, action, "the run ended first", cause);
    }
    for (Approval approval : run.approvals.open()) {
      ApprovalSteps.withdraw(run, approval, cause);
    }
    for (Command command : run.commands.open()) {
      if (run.sandbox == null) {
        CommandSteps.settle(run, command, CommandState.not_started, "the run ended first");
      }
    }
  }
}
