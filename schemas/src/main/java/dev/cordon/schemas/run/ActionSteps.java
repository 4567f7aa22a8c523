package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.ActionDropped;
import dev.cordon.schemas.avro.ActionRequested;
import dev.cordon.schemas.avro.RunEvent;
import java.util.List;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;

/** The transitions of an action: requested, decided, and cleared or not. */
final class ActionSteps {
  private ActionSteps() {}

  static void requested(Run run, ActionRequested body, RunEvent event) {
    Fold.requireLive(run);
    Refusal.unless(run.sandbox != null || PreviewSteps.hasSandbox(run), "no sandbox is live");
    Refusal.unless(
        body.getAction().startsWith(Action.NODE_PREFIX), "that is no node's id for an action");
    Refusal.unless(run.actions.find(body.getAction()).isEmpty(), "the action's id is taken");
    Refusal.unless(
        body.getCommand().map(id -> find(run, id).state() == Action.State.cleared).orElse(true),
        "its command was never cleared to run");
    SpecificRecord subject = (SpecificRecord) body.getSubject();
    put(run, Action.requested(body.getAction(), subject, body.getCommand(), event.getAt()));
  }

  static void decided(Run run, ActionDecided body, RunEvent event) {
    Action action = find(run, body.getAction());
    Refusal.unless(action.state() == Action.State.undecided, "the action awaits no decision");
    Refusal.unless(
        run.actions.size() <= run.terms().getLimits().getActions(),
        "the run is past its limit on actions");
    put(
        run,
        switch (body.getDecision()) {
          case allow -> action.decided(body).in(Action.State.cleared, null);
          case ask -> action.decided(body).in(Action.State.held, body.getReason());
          case deny, unknown -> action.decided(body).in(Action.State.denied, body.getReason());
        });
  }

  static void dropped(Run run, ActionDropped body, RunEvent event) {
    Action action = find(run, body.getAction());
    Refusal.unless(action.isOpen(), "the action waits no longer");
    drop(run, action, body.getReason(), event);
  }

  /** Drops an action that waits, and its approval too if nothing else waits for that. */
  static void drop(Run run, Action action, String reason, RunEvent cause) {
    put(run, action.in(Action.State.dropped, reason));
    action
        .approval()
        .filter(approval -> heldBy(run, approval).isEmpty())
        .flatMap(run.approvals::find)
        .ifPresent(approval -> ApprovalSteps.withdraw(run, approval, cause));
  }

  static List<Action> heldBy(Run run, String approval) {
    return run.actions.open().stream()
        .filter(action -> action.approval().equals(Optional.of(approval)))
        .toList();
  }

  static Action find(Run run, String id) {
    return run.actions.find(id).orElseThrow(() -> new Refusal("there is no such action"));
  }

  /** Stores an action, and keeps the command that it is in step with it. */
  static void put(Run run, Action action) {
    run.actions = run.actions.with(action.id(), action);
    if (action.isCommand()) {
      CommandSteps.follow(run, action);
    }
  }
}
