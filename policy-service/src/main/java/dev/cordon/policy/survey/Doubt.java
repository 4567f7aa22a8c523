package dev.cordon.policy.survey;

/** A reason why the text may run more than the survey shows. */
public record Doubt(Kind kind, String why) {
  /** Whether the text could not be read, or will be complete only when it runs. */
  public enum Kind {
    UNPARSED,
    UNKNOWN
  }
}
