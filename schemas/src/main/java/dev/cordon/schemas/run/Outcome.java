package dev.cordon.schemas.run;

/** What the fold made of an event. */
public sealed interface Outcome {
  /** The event counts, and this is the run after it. */
  record Accepted(Run run) implements Outcome {}

  /** The event stays in the log and changes nothing. */
  record Refused(String reason) implements Outcome {}
}
