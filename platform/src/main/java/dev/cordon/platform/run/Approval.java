package dev.cordon.platform.run;

import dev.cordon.platform.value.RunId;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.ApprovalRequested;
import dev.cordon.schemas.avro.RunEvent;
import java.time.Instant;
import java.util.Optional;

/**
 * A question to a person, and its answer once there is one.
 *
 * @param settlement none while it is pending
 */
public record Approval(
    ApprovalRequested request, int round, Instant requestedAt, Optional<Settlement> settlement) {

  /** How an approval was settled, by whom, and with which event. */
  public record Settlement(
      ApprovalOutcome outcome, String by, Instant at, String event, Optional<String> comment) {}

  /** The id of the approval for an action. */
  public static String idOfAction(RunId run, String action) {
    return run + "." + action;
  }

  /** The id of the approval for this round's change. */
  public static String idOfChange(Run run) {
    return run.id() + ".change." + run.round().number();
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

  Approval settle(ApprovalOutcome outcome, RunEvent cause, Optional<String> comment) {
    Settlement settled =
        new Settlement(outcome, cause.getBy(), cause.getAt(), cause.getId(), comment);
    return new Approval(request, round, requestedAt, Optional.of(settled));
  }
}
