package dev.cordon.gateway.schedule;

import dev.cordon.platform.document.Durations;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.LimitTerms;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The limits on a run as a whole: its time, its idleness and its number of actions. */
final class RunLimits {
  private RunLimits() {}

  /** The limit that a run at work has passed, if any. */
  static Optional<Failure> reached(Run run, Instant now) {
    LimitTerms limits = run.terms().getLimits();
    if (!run.isAtWork()) {
      return Optional.empty();
    }
    if (run.workedAt(now).toMillis() > limits.getRunTimeoutMs()) {
      return failure("run_timeout", "run_timeout", time(limits.getRunTimeoutMs()));
    }
    if (run.actions().size() > limits.getActions()) {
      return failure("action_limit", "actions", String.valueOf(limits.getActions()));
    }
    if (isIdle(run) && now.isAfter(run.updatedAt().plusMillis(limits.getIdleTimeoutMs()))) {
      return failure("idle_timeout", "idle_timeout", time(limits.getIdleTimeoutMs()));
    }
    return Optional.empty();
  }

  /** Whether the run waits for its agent and for nothing else. */
  private static boolean isIdle(Run run) {
    return (run.isExternal() || run.hasInsideAgent())
        && run.state() == RunState.running
        && !run.round().finishRequested()
        && !run.approvals().hasOpen()
        && run.commands().open().stream().noneMatch(command -> isAwaited(run, command));
  }

  /** An SDK does not say whether its program waits for a command, and its lease bounds them all. */
  private static boolean isAwaited(Run run, Command command) {
    return command.isForeground()
        || (command.request().getKind() == CommandKind.command
            && run.keeping().lease().endsAt().isPresent());
  }

  private static String time(long millis) {
    return Durations.format(Duration.ofMillis(millis));
  }

  private static Optional<Failure> failure(String cause, String key, String limit) {
    return Optional.of(new Failure(cause, "the run reached limits." + key + " of " + limit));
  }
}
