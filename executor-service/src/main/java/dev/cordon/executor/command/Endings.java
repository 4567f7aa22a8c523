package dev.cordon.executor.command;

import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.Protection;
import dev.cordon.platform.document.Durations;
import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandState;
import java.time.Duration;
import java.util.Optional;

/** Says in the log's words how a sandbox's command ended. */
final class Endings {
  private Endings() {}

  /**
   * The state, exit code and reason.
   *
   * @param killedBecause why the executor killed it, if it did; the sandbox does not know
   */
  static CommandEnded.Builder of(
      Outcome outcome, Duration timeout, Optional<String> killedBecause) {
    CommandEnded.Builder ended = CommandEnded.newBuilder();
    if (outcome instanceof Outcome.Exited exited) {
      return ended.setState(CommandState.exited).setExitCode(exited.code());
    }
    if (outcome instanceof Outcome.TimedOut) {
      return ended
          .setState(CommandState.timed_out)
          .setReason("it ran for longer than " + Durations.format(timeout));
    }
    if (outcome instanceof Outcome.OverLimit limit) {
      return ended
          .setState(
              limit.limit() == Protection.MEMORY ? CommandState.out_of_memory : CommandState.killed)
          .setReason(limit.reason());
    }
    if (outcome instanceof Outcome.Killed killed) {
      return ended.setState(CommandState.killed).setReason(killedBecause.orElse(killed.reason()));
    }
    if (outcome instanceof Outcome.NotStarted refused) {
      return ended.setState(CommandState.not_started).setReason(refused.reason());
    }
    return ended.setState(CommandState.lost).setReason(((Outcome.Lost) outcome).reason());
  }
}
