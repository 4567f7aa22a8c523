package dev.cordon.review.approval;

import dev.cordon.platform.identity.Caller;
import dev.cordon.schemas.avro.ApprovalKind;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.ApprovalRequested;
import dev.cordon.schemas.avro.ApprovalScope;
import dev.cordon.schemas.avro.ApprovedByRule;
import dev.cordon.schemas.run.Approval;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * An approval as one caller is shown it.
 *
 * @param scopes what an approval of it can cover, the usual first
 * @param rule the rule that approved in place of a person
 * @param cannotApprove why this caller cannot approve it while it is pending
 */
public record ApprovalView(
    String id,
    String run,
    ApprovalKind kind,
    String state,
    String summary,
    Map<String, String> details,
    String digest,
    Optional<String> action,
    int round,
    Instant requestedAt,
    Instant deadline,
    Optional<String> decidedBy,
    Optional<Instant> decidedAt,
    Optional<String> comment,
    List<Need> needs,
    List<Approval.Approver> approvedBy,
    List<String> blocks,
    List<ApprovalScope> scopes,
    Optional<ApprovalScope> scope,
    Optional<String> rule,
    boolean draft,
    Optional<String> cannotApprove) {
  public static final String PENDING = "pending";

  /** Some people who must approve, and how many of them have. */
  public record Need(int approvals, Optional<String> group, String reason, int given) {}

  public static ApprovalView of(Approval approval, Caller caller) {
    ApprovalRequested request = approval.request();
    Optional<Approval.Settlement> settlement = approval.settlement();
    return new ApprovalView(
        approval.id(),
        Approval.runOf(approval.id()).orElseThrow().value(),
        request.getKind(),
        stateOf(approval),
        request.getSummary(),
        new TreeMap<>(request.getDetails()),
        request.getDigest(),
        request.getAction(),
        approval.round(),
        approval.requestedAt(),
        approval.deadline(),
        settlement.map(Approval.Settlement::by),
        settlement.map(Approval.Settlement::at),
        settlement.flatMap(Approval.Settlement::comment),
        request.getNeeds().stream()
            .map(
                need ->
                    new Need(
                        need.getApprovals(),
                        need.getGroup(),
                        need.getReason(),
                        approval.given(need)))
            .toList(),
        approval.approvers(),
        request.getBlocks(),
        request.getScopes(),
        approval.scope(),
        approval.byRule().map(ApprovedByRule::getRule),
        approval.isDraftOnly(),
        approval.isPending() ? objection(approval, caller) : Optional.empty());
  }

  public static String stateOf(Approval approval) {
    return approval.outcome().map(ApprovalOutcome::name).orElse(PENDING);
  }

  private static Optional<String> objection(Approval approval, Caller caller) {
    return approval.isApprovedBy(caller.name())
        ? Optional.of(caller.name() + " has approved already")
        : Ruling.objection(approval, caller).map(Ruling.Refused::message);
  }
}
