package dev.cordon.platform.run;

import dev.cordon.schemas.avro.ApprovalDecided;
import dev.cordon.schemas.avro.ApprovalKind;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.ApprovalRequested;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunState;
import java.util.Optional;

/** The transitions of an approval, and what its outcome means for its command or change. */
final class ApprovalSteps {
  private ApprovalSteps() {}

  static void requested(Run run, ApprovalRequested body, RunEvent event) {
    Fold.requireNotEnded(run);
    Refusal.unless(run.approvals.find(body.getApproval()).isEmpty(), "it was asked already");
    if (body.getKind() == ApprovalKind.change) {
      Refusal.unless(body.getApproval().equals(Approval.idOfChange(run)), "it names another round");
      Refusal.unless(run.round.seal != null, "the evidence is not sealed");
    } else {
      Command held = heldBy(run, body);
      Refusal.unless(
          body.getApproval().equals(Approval.idOfAction(run.id(), held.id())),
          "its id is not its action's");
    }
    run.approvals =
        run.approvals.with(
            body.getApproval(),
            new Approval(body, run.round.number(), event.getAt(), Optional.empty()));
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
    } else {
      settleCommand(run, heldBy(run, approval.request()), body, event);
    }
  }

  static void withdraw(Run run, Approval approval, RunEvent cause) {
    run.approvals =
        run.approvals.with(
            approval.id(), approval.settle(ApprovalOutcome.withdrawn, cause, Optional.empty()));
  }

  private static void settleCommand(Run run, Command held, ApprovalDecided body, RunEvent event) {
    switch (body.getOutcome()) {
      case approved -> CommandSteps.approved(run, held);
      case rejected ->
          CommandSteps.settle(
              run,
              held,
              CommandState.rejected,
              "rejected by " + event.getBy() + body.getComment().map(": "::concat).orElse(""));
      case unanswered ->
          CommandSteps.settle(
              run, held, CommandState.unanswered, "nobody answered the approval in time");
      default -> throw new Refusal("a command is approved or rejected");
    }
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

  private static Command heldBy(Run run, ApprovalRequested request) {
    return request
        .getAction()
        .flatMap(run.commands::find)
        .filter(Command::isHeld)
        .orElseThrow(() -> new Refusal("no such action is held"));
  }
}
