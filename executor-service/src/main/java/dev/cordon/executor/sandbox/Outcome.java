package dev.cordon.executor.sandbox;

/** How a command ended. */
public sealed interface Outcome {
  /** Its shell ended by itself; the code is 128 plus the number when a signal ended it. */
  record Exited(int code) implements Outcome {}

  /** Its time ran out. None of its processes is left. */
  record TimedOut() implements Outcome {}

  /** It was ended on request, or with its sandbox. None of its processes is left. */
  record Killed(String reason) implements Outcome {}

  /** It was ended because the sandbox reached a limit, such as {@link Protection#MEMORY}. */
  record OverLimit(Protection limit, String reason) implements Outcome {}

  /** Nothing of it ran. */
  record NotStarted(String reason) implements Outcome {}

  /** The sandbox died, and what the command did is unknown. */
  record Lost(String reason) implements Outcome {}
}
