package dev.cordon.policy.lint;

/**
 * What is amiss with one rule.
 *
 * @param key where the rule is, such as {@code commands.auto_allow}
 * @param line the line of the policy's file that holds it
 */
public record Remark(Kind kind, String key, String rule, int line, String message) {
  /** A shadowed rule never takes effect; a wide one covers more than it seems to. */
  public enum Kind {
    shadowed,
    wide
  }
}
