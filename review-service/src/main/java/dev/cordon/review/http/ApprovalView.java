package dev.cordon.review.http;

import dev.cordon.platform.run.Approval;
import dev.cordon.schemas.avro.ApprovalKind;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.ApprovalRequested;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** An approval as the API gives it. */
record ApprovalView(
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
    Optional<String> comment) {

  static final String PENDING = "pending";

  static ApprovalView of(Approval approval) {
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
        settlement.flatMap(Approval.Settlement::comment));
  }

  static String stateOf(Approval approval) {
    return approval.outcome().map(ApprovalOutcome::name).orElse(PENDING);
  }
}
