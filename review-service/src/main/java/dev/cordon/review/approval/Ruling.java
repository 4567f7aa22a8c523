package dev.cordon.review.approval;

import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.Right;
import dev.cordon.schemas.avro.ApprovalAnswer;
import dev.cordon.schemas.avro.ApprovalDecided;
import dev.cordon.schemas.avro.ApprovalEndorsed;
import dev.cordon.schemas.avro.ApprovalKind;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.ApprovalRequested;
import dev.cordon.schemas.avro.ApprovalScope;
import dev.cordon.schemas.run.Approval;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;

/** What follows from a reviewer's answer to an approval. */
public sealed interface Ruling {
  /** The answer counts, if the log accepts this event: a decision, or one of several approvals. */
  record Counts(SpecificRecord event) implements Ruling {}

  /** This very answer is on the log. */
  record Stands(Approval approval) implements Ruling {}

  /** The answer changes nothing. */
  record Refused(Cause cause, String message) implements Ruling {}

  /** Why an answer is refused. */
  enum Cause {
    no_such_approval,
    stale_digest,
    already_settled,
    wrong_decision,
    not_allowed,
    blocked
  }

  static Ruling on(Approval approval, ApprovalAnswer answer, Caller reviewer, Instant now) {
    if (!Right.review.allows(reviewer, Optional.empty())) {
      return noReviewer(reviewer);
    }
    if (!approval.request().getDigest().equals(answer.getDigest())) {
      return new Refused(
          Cause.stale_digest, "the digest is not this approval's; read it again before you answer");
    }
    ApprovalOutcome outcome =
        switch (answer.getDecision()) {
          case approve -> ApprovalOutcome.approved;
          case request_changes -> ApprovalOutcome.changes_requested;
          case reject, unknown -> ApprovalOutcome.rejected;
        };
    if (isGiven(approval, outcome, reviewer.name())) {
      return new Stands(approval);
    }
    if (approval.settlement().isPresent()) {
      Approval.Settlement first = approval.settlement().get();
      return new Refused(
          Cause.already_settled,
          "the approval is " + first.outcome() + " already, by " + first.by());
    }
    if (now.isAfter(approval.deadline())) {
      return new Refused(Cause.already_settled, "the approval lapsed at " + approval.deadline());
    }
    boolean ofChange = approval.request().getKind() == ApprovalKind.change;
    if (outcome == ApprovalOutcome.changes_requested && !ofChange) {
      return new Refused(
          Cause.wrong_decision, "only a change takes request_changes; approve or reject");
    }
    if (answer.getScope().isPresent() && (ofChange || outcome != ApprovalOutcome.approved)) {
      return new Refused(Cause.wrong_decision, "only the approval of an action takes a scope");
    }
    List<ApprovalScope> scopes = approval.request().getScopes();
    if (answer.getScope().filter(asked -> !scopes.contains(asked)).isPresent()) {
      return new Refused(
          Cause.wrong_decision,
          "this cannot be approved with the scope "
              + answer.getScope().get()
              + "; it takes "
              + scopes);
    }
    Optional<ApprovalScope> scope =
        answer
            .getScope()
            .or(() -> scopes.stream().findFirst())
            .filter(unused -> outcome == ApprovalOutcome.approved);
    String comment = answer.getComment().orElse(null);
    if (outcome == ApprovalOutcome.approved) {
      Optional<Refused> objection = objection(approval, reviewer);
      if (objection.isPresent()) {
        return objection.get();
      }
      Approval.Approver approver =
          new Approval.Approver(reviewer.name(), reviewer.groups(), now, answer.getComment());
      if (!approval.with(approver).unmet().isEmpty()) {
        return new Counts(
            new ApprovalEndorsed(
                approval.id(), reviewer.name(), answer.getDigest(), reviewer.groups(), comment));
      }
    }
    return new Counts(
        new ApprovalDecided(
            approval.id(),
            outcome,
            answer.getDigest(),
            comment,
            reviewer.groups(),
            scope.orElse(null)));
  }

  /** Why someone may not approve what is pending, if they may not. */
  static Optional<Refused> objection(Approval approval, Caller reviewer) {
    ApprovalRequested request = approval.request();
    if (!Right.review.allows(reviewer, Optional.empty())) {
      return Optional.of(noReviewer(reviewer));
    }
    if (!request.getBlocks().isEmpty()) {
      return Optional.of(
          new Refused(
              Cause.blocked,
              "the change cannot be approved, only rejected or sent back. "
                  + String.join(" ", request.getBlocks())));
    }
    if (reviewer.isTopic() && dependsOnWho(request)) {
      return Optional.of(
          new Refused(
              Cause.not_allowed,
              "the policy asks who approves this, and a record does not say who wrote it; approve with a token"));
    }
    return request.getBarred().contains(reviewer.name())
        ? Optional.of(
            new Refused(
                Cause.not_allowed,
                "this is "
                    + reviewer.name()
                    + "'s own task, and review.self_approval leaves it to someone else"))
        : Optional.empty();
  }

  private static boolean isGiven(Approval approval, ApprovalOutcome outcome, String reviewer) {
    if (outcome == ApprovalOutcome.approved) {
      return approval.isApprovedBy(reviewer) && approval.outcome().orElse(outcome) == outcome;
    }
    return approval
        .settlement()
        .filter(it -> it.outcome() == outcome && it.by().equals(reviewer))
        .isPresent();
  }

  private static boolean dependsOnWho(ApprovalRequested request) {
    return !request.getBarred().isEmpty()
        || request.getNeeds().stream()
            .anyMatch(need -> need.getApprovals() > 1 || need.getGroup().isPresent());
  }

  private static Refused noReviewer(Caller caller) {
    return new Refused(Cause.not_allowed, caller.name() + " is no reviewer");
  }
}
