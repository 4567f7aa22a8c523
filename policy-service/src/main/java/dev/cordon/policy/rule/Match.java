package dev.cordon.policy.rule;

/** Whether a rule covers an invocation. */
public enum Match {
  NO,
  /** It depends on words that are known only when the command runs. */
  MAYBE,
  YES;

  Match and(Match other) {
    return compareTo(other) <= 0 ? this : other;
  }

  Match or(Match other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
