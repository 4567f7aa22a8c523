package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.ApprovalDecided;
import dev.cordon.schemas.avro.ApprovalEndorsed;
import dev.cordon.schemas.avro.ApprovalKind;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.ApprovalRequested;
import dev.cordon.schemas.avro.ApprovalScope;
import dev.cordon.schemas.avro.ApprovalShared;
import dev.cordon.schemas.avro.ApprovedByRule;
import dev.cordon.schemas.avro.AutomaticApproval;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunState;
import java.util.List;
import java.util.Optional;

/** The transitions of an approval, and what its outcome means for its actions or its change. */
final class ApprovalSteps {
  private ApprovalSteps() {}

  static void requested(Run run, ApprovalRequested body, RunEvent event) {
    open(run, Approval.asked(body, run.round.number(), event.getAt(), Optional.empty()));
  }

  /**
   * A change needs its assessment's very rule. An action needs a clean room, whose run asked
   * already.
   */
  static void approvedByRule(Run run, ApprovedByRule body, RunEvent event) {
    ApprovalRequested request = body.getRequest();
    Refusal.unless(request.getApproval().equals(body.getApproval()), "it names two approvals");
    Refusal.unless(
        request.getKind() == ApprovalKind.change
            ? run.round
                .assessment()
                .flatMap(ChangeAssessed::getAutomatic)
                .equals(Optional.of(new AutomaticApproval(body.getRule(), body.getDraft())))
            : run.accepted().getValidates().isPresent(),
        "no such rule approves it");
    Approval approval =
        Approval.asked(request, run.round.number(), event.getAt(), Optional.of(body));
    open(run, approval);
    keep(run, approval.settle(ApprovalOutcome.approved, event, Optional.empty()));
    ActionSteps.heldBy(run, approval.id())
        .forEach(held -> ActionSteps.put(run, held.in(Action.State.cleared, null)));
  }

  static void shared(Run run, ApprovalShared body, RunEvent event) {
    boolean stands = run.approvals.find(body.getShares()).filter(Approval::stands).isPresent();
    Refusal.unless(
        stands || !ActionSteps.heldBy(run, body.getShares()).isEmpty(), "no such approval waits");
    hold(run, body.getAction(), body.getShares());
    if (stands) {
      ActionSteps.put(run, ActionSteps.find(run, body.getAction()).in(Action.State.cleared, null));
    }
  }

  /**
   * Of two last approvals at the same moment, the second is refused here, and is sent again as the
   * decision.
   */
  static void endorsed(Run run, ApprovalEndorsed body, RunEvent event) {
    Approval approval = pending(run, body.getApproval(), body.getDigest());
    Refusal.unless(!event.getAt().isAfter(approval.deadline()), "the approval has lapsed");
    Refusal.unless(body.getReviewer().equals(event.getBy()), "it names another reviewer");
    Approval endorsed = approvedBy(approval, event, body.getGroups(), body.getComment());
    Refusal.unless(!endorsed.unmet().isEmpty(), "it is the last approval that is needed");
    keep(run, endorsed);
  }

  static void decided(Run run, ApprovalDecided body, RunEvent event) {
    Approval approval = pending(run, body.getApproval(), body.getDigest());
    boolean late = event.getAt().isAfter(approval.deadline());
    Refusal.unless(
        late == (body.getOutcome() == ApprovalOutcome.unanswered),
        late ? "the approval has lapsed" : "the approval has not lapsed yet");
    if (body.getOutcome() == ApprovalOutcome.approved) {
      approval = approvedBy(approval, event, body.getGroups(), body.getComment());
      Refusal.unless(approval.unmet().isEmpty(), "more approvals are needed");
    }
    keep(
        run,
        approval.covering(body.getScope()).settle(body.getOutcome(), event, body.getComment()));
    if (approval.request().getKind() == ApprovalKind.change) {
      Refusal.unless(body.getScope().isEmpty(), "a change's approval covers that change alone");
      settleChange(run, body, event);
    }
    for (Action held : ActionSteps.heldBy(run, approval.id())) {
      ActionSteps.put(run, settled(held, body, event));
    }
  }

  private static void open(Run run, Approval approval) {
    ApprovalRequested body = approval.request();
    Fold.requireLive(run);
    Refusal.unless(run.approvals.find(body.getApproval()).isEmpty(), "it was asked already");
    if (body.getKind() == ApprovalKind.change) {
      Fold.requireNotEnded(run);
      Refusal.unless(body.getApproval().equals(Approval.idOfChange(run)), "it names another round");
      Refusal.unless(run.round.seal != null, "the evidence is not sealed");
      ChangeAssessed assessed = run.round.assessment().orElseThrow();
      Refusal.unless(
          body.getNeeds().equals(assessed.getNeeds())
              && body.getBlocks().equals(assessed.getBlocks()),
          "it asks for other than what the policy does");
    } else {
      String action = body.getAction().orElse("");
      Refusal.unless(
          body.getApproval().equals(Approval.idOfAction(run.id(), action)),
          "its id is not its action's");
      hold(run, action, body.getApproval());
    }
    keep(run, approval);
  }

  private static Approval pending(Run run, String id, String digest) {
    Approval approval =
        run.approvals.find(id).orElseThrow(() -> new Refusal("there is no such approval"));
    Refusal.unless(approval.isPending(), "the approval is settled already");
    Refusal.unless(
        digest.equals(approval.request().getDigest()), "the digest is of something else");
    return approval;
  }

  private static Approval approvedBy(
      Approval approval, RunEvent event, List<String> groups, Optional<String> comment) {
    String name = event.getBy();
    Refusal.unless(approval.request().getBlocks().isEmpty(), "the change is blocked");
    Refusal.unless(!approval.request().getBarred().contains(name), "it is the reviewer's own work");
    Refusal.unless(!approval.isApprovedBy(name), "the reviewer has approved already");
    return approval.with(new Approval.Approver(name, groups, event.getAt(), comment));
  }

  private static void keep(Run run, Approval approval) {
    run.approvals = run.approvals.with(approval.id(), approval);
  }

  static void withdraw(Run run, Approval approval, RunEvent cause) {
    keep(run, approval.settle(ApprovalOutcome.withdrawn, cause, Optional.empty()));
  }

  private static void hold(Run run, String id, String approval) {
    Action action = ActionSteps.find(run, id);
    Refusal.unless(action.awaitsQuestion(), "the action awaits no question");
    ActionSteps.put(run, action.askedIn(approval));
  }

  private static Action settled(Action held, ApprovalDecided body, RunEvent event) {
    return switch (body.getOutcome()) {
      case approved -> held.approved(body.getScope().equals(Optional.of(ApprovalScope.once)));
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
