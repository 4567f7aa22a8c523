package dev.cordon.executor.guest;

import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.Protection;
import java.util.function.IntFunction;

/** Gives a name to the limits that a sandbox's commands reach. */
public interface Referee {
  /** The outcome of a command that was ended for this limit. */
  Outcome.OverLimit over(Protection limit);

  /** Called as a command starts. The result turns its exit code into its outcome, and may block. */
  IntFunction<Outcome> observe();
}
