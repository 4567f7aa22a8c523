package dev.cordon.review.approval;

import dev.cordon.platform.run.Approval;
import dev.cordon.schemas.avro.ApprovalAnswer;
import dev.cordon.schemas.avro.ApprovalDecided;
import dev.cordon.schemas.avro.ApprovalKind;
import dev.cordon.schemas.avro.ApprovalOutcome;
import java.time.Instant;

/** What follows from a reviewer's answer to an approval. */
public sealed interface Ruling {
  /** The answer settles the approval, if this event is the first in the log. */
  record Settles(ApprovalDecided event) implements Ruling {}

  /** The approval stands settled by this very answer. */
  record Stands(Approval approval) implements Ruling {}

  /** The answer changes nothing. */
  record Refused(Cause cause, String message) implements Ruling {}

  /** Why an answer is refused. */
  enum Cause {
    no_such_approval,
    stale_digest,
    already_settled,
    wrong_decision
  }

  static Ruling on(Approval approval, ApprovalAnswer answer, String reviewer, Instant now) {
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
    if (approval.settlement().isPresent()) {
      Approval.Settlement first = approval.settlement().get();
      return first.outcome() == outcome && first.by().equals(reviewer)
          ? new Stands(approval)
          : new Refused(
              Cause.already_settled,
              "the approval is " + first.outcome() + " already, by " + first.by());
    }
    if (now.isAfter(approval.deadline())) {
      return new Refused(Cause.already_settled, "the approval lapsed at " + approval.deadline());
    }
    if (outcome == ApprovalOutcome.changes_requested
        && approval.request().getKind() != ApprovalKind.change) {
      return new Refused(
          Cause.wrong_decision, "only a change takes request_changes; approve or reject");
    }
    return new Settles(
        new ApprovalDecided(
            approval.id(), outcome, answer.getDigest(), answer.getComment().orElse(null)));
  }
}
