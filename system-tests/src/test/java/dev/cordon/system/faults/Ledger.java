package dev.cordon.system.faults;

import dev.cordon.schemas.avro.ApprovalOutcome;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What Cordon's users did, saw and were told. */
final class Ledger {
  /**
   * @param settled whether Cordon said that the answer stands. Kafka says only that it is stored,
   *     and the approval may be withdrawn before it is read.
   */
  record Answer(String run, String approval, ApprovalOutcome outcome, boolean settled) {}

  /** The runs whose tasks were acknowledged. */
  final Set<String> tasks = ConcurrentHashMap.newKeySet();

  /** The answers that were acknowledged. */
  final Set<Answer> answers = ConcurrentHashMap.newKeySet();

  /** The runs whose asking command a reviewer set out to approve, acknowledged or not. */
  final Set<String> granted = ConcurrentHashMap.newKeySet();

  /**
   * For each change that a reviewer set out to approve, git's tree for the patch that was shown.
   */
  final Map<String, String> approvedTrees = new ConcurrentHashMap<>();
}
