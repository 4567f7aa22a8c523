package dev.cordon.evidence.compare;

import java.util.List;

/**
 * Why a run did not succeed.
 *
 * @param events the events that show it
 */
public record Cause(Kind cause, String detail, List<Pointer> events) {
  /** The causes that events can show, and one for when they do not. */
  public enum Kind {
    missing_dependency,
    denied_action,
    timeout_or_limit,
    flaky_check,
    failing_check,
    no_change,
    unknown
  }

  /** An event, by its number in its run. */
  public record Pointer(String run, int seq, String type) {}
}
