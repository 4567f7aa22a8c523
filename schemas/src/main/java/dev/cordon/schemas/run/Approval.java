package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.ApprovalNeed;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.ApprovalRequested;
import dev.cordon.schemas.avro.ApprovalScope;
import dev.cordon.schemas.avro.ApprovedByRule;
import dev.cordon.schemas.avro.RunEvent;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A question to a person, and its answer once there is one.
 *
 * @param settlement none while it is pending
 * @param approvers each person who has approved, in order
 * @param scope what the approval of an action covers
 * @param byRule the rule that approved in place of a person
 */
public record Approval(
    ApprovalRequested request,
    int round,
    Instant requestedAt,
    Optional<Settlement> settlement,
    List<Approver> approvers,
    Optional<ApprovalScope> scope,
    Optional<ApprovedByRule> byRule) {

  /** How an approval was settled, by whom, and with which event. */
  public record Settlement(
      ApprovalOutcome outcome, String by, Instant at, String event, Optional<String> comment) {}

  /** A person who approved, with the groups that they were in then. */
  public record Approver(String name, List<String> groups, Instant at, Optional<String> comment) {}

  static Approval asked(
      ApprovalRequested request, int round, Instant at, Optional<ApprovedByRule> byRule) {
    return new Approval(request, round, at, Optional.empty(), List.of(), Optional.empty(), byRule);
  }

  /** The id of the approval for an action. */
  public static String idOfAction(RunId run, String action) {
    return run + "." + action;
  }

  /** The id of the approval for this round's change. */
  public static String idOfChange(Run run) {
    return idOfChange(run.id(), run.round().number());
  }

  public static String idOfChange(RunId run, int round) {
    return run + ".change." + round;
  }

  /** The run that an approval's id belongs to, if it is well formed. */
  public static Optional<RunId> runOf(String id) {
    String run = id.substring(0, Math.max(0, id.indexOf('.')));
    return RunId.isValid(run) ? Optional.of(new RunId(run)) : Optional.empty();
  }

  public String id() {
    return request.getApproval();
  }

  public boolean isPending() {
    return settlement.isEmpty();
  }

  public Optional<ApprovalOutcome> outcome() {
    return settlement.map(Settlement::outcome);
  }

  public Instant deadline() {
    return requestedAt.plusMillis(request.getTimeoutMs());
  }

  /** Whether it also answers the same question for the rest of the run. */
  public boolean stands() {
    return outcome().equals(Optional.of(ApprovalOutcome.approved))
        && scope.equals(Optional.of(ApprovalScope.run));
  }

  /** Whether a rule let the change out, and only as a draft pull request. */
  public boolean isDraftOnly() {
    return byRule.filter(ApprovedByRule::getDraft).isPresent();
  }

  public boolean isApprovedBy(String name) {
    return approvers.stream().anyMatch(approver -> approver.name().equals(name));
  }

  /** How many of the approvers count toward a need. */
  public int given(ApprovalNeed need) {
    return (int)
        approvers.stream()
            .filter(approver -> need.getGroup().map(approver.groups()::contains).orElse(true))
            .count();
  }

  /** The needs that the approvers so far do not meet. */
  public List<ApprovalNeed> unmet() {
    return request.getNeeds().stream().filter(need -> given(need) < need.getApprovals()).toList();
  }

  /** This approval as it would be with one more approver. */
  public Approval with(Approver approver) {
    List<Approver> all = Stream.concat(approvers.stream(), Stream.of(approver)).toList();
    return new Approval(request, round, requestedAt, settlement, all, scope, byRule);
  }

  Approval covering(Optional<ApprovalScope> covered) {
    return new Approval(request, round, requestedAt, settlement, approvers, covered, byRule);
  }

  Approval settle(ApprovalOutcome outcome, RunEvent cause, Optional<String> comment) {
    Settlement settled =
        new Settlement(outcome, cause.getBy(), cause.getAt(), cause.getId(), comment);
    return new Approval(
        request, round, requestedAt, Optional.of(settled), approvers, scope, byRule);
  }
}
