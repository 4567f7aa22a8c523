package dev.cordon.platform.run;

import dev.cordon.schemas.avro.ApprovalDecided;
import dev.cordon.schemas.avro.ApprovalKind;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.ApprovalRequested;
import dev.cordon.schemas.avro.ApprovalShared;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunState;
import java.util.Optional;

/** The transitions of an approval, and what its outcome means for its actions or its change. */
final class ApprovalSteps {
  private ApprovalSteps() {}

  static void requested(Run run, ApprovalRequested body, RunEvent event) {
    Fold.requireLive(run);
    Refusal.unless(run.approvals.find(body.getApproval()).isEmpty(), "it was asked already");
    if (body.getKind() == ApprovalKind.change) {
      Fold.requireNotEnded(run);
      Refusal.unless(body.getApproval().equals(Approval.idOfChange(run)), "it names another round");
      Refusal.unless(run.round.seal != null, "the evidence is not sealed");
    } else {
      String action = body.getAction().orElse("");
      Refusal.unless(
          body.getApproval().equals(Approval.idOfAction(run.id(), action)),
          "its id is not its action's");
      hold(run, action, body.getApproval());
    }
    run.approvals =
        run.approvals.with(
            body.getApproval(),
            new Approval(body, run.round.number(), event.getAt(), Optional.empty()));
  }

  static void shared(Run run, ApprovalShared body, RunEvent event) {
    Refusal.unless(!ActionSteps.heldBy(run, body.getShares()).isEmpty(), "no such approval waits");
    hold(run, body.getAction(), body.getShares());
  }

  static void decided(Run run, ApprovalDecided body, RunEvent event) {
    Approval approval =
        run.approvals
            .find(body.getApproval())
            .orElseThrow(() -> new Refusal("there is no such approval"));
    Refusal.unless(approval.isPending(), "the approval is settled already");
    Refusal.unless(
        body.getDigest().equals(approval.request().getDigest()), "the digest is of something else");
    boolean late = event.getAt().isAfter(approval.deadline());
    Refusal.unless(
        late == (body.getOutcome() == ApprovalOutcome.unanswered),
        late ? "the approval has lapsed" : "the approval has not lapsed yet");
    run.approvals =
        run.approvals.with(
            approval.id(), approval.settle(body.getOutcome(), event, body.getComment()));
    if (approval.request().getKind() == ApprovalKind.change) {
      settleChange(run, body, event);
    }
    for (Action held : ActionSteps.heldBy(run, approval.id())) {
      ActionSteps.put(run, settled(held, body, event));
    }
  }

  static void withdraw(Run run, Approval approval, RunEvent cause) {
    run.approvals =
        run.approvals.with(
            approval.id(), approval.settle(ApprovalOutcome.withdrawn, cause, Optional.empty()));
  }

  private static void hold(Run run, String id, String approval) {
    Action action = ActionSteps.find(run, id);
    Refusal.unless(action.awaitsQuestion(), "the action awaits no question");
    ActionSteps.put(run, action.askedIn(approval));
  }

  private static Action settled(Action held, ApprovalDecided body, RunEvent event) {
    return switch (body.getOutcome()) {
      case approved -> held.in(Action.State.cleared, null);
      case rejected ->
          held.in(
              Action.State.rejected,
              "rejected by " + event.getBy() + body.getComment().map(": "::concat).orElse(""));
      case unanswered -> held.in(Action.State.unanswered, "nobody answered the approval in time");
      default -> throw new Refusal("an action is approved or rejected");
    };
  }

  private static void settleChange(Run run, ApprovalDecided body, RunEvent event) {
    run.round.comment = body.getComment().orElse(null);
    switch (body.getOutcome()) {
      case approved -> {}
      case rejected -> LifeCycle.end(run, RunState.rejected, event);
      case unanswered -> LifeCycle.end(run, RunState.expired, event);
      case changes_requested -> run.round = new Round(run.round.number() + 1, run.round);
      default -> throw new Refusal("that is no answer to a review");
    }
  }
}
