package dev.cordon.gateway.sdk;

import dev.cordon.platform.document.Durations;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.output.ActionWords;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** How the SDKs are told of a command's end: as its exit, or as an error of the call. */
final class Endings {
  private Endings() {}

  /** The event for a process that has ended. It throws for a command that had no such end. */
  static Map<String, Object> of(Run run, Command command) {
    String reason = command.reason().map(words -> ": " + words).orElse("");
    return switch (command.state()) {
      case exited -> exit(run, command);
      case killed, out_of_memory ->
          Map.of("exitCode", -1, "status", "signal: killed", "error", killed(run, command));
      case denied, rejected, unanswered -> throw Problem.forbidden(refusal(command.action()));
      case timed_out -> throw new Problem(504, "timed_out", timedOut(run, command));
      default ->
          throw SandboxView.exists(run) && !SandboxView.isPaused(run)
              ? Problem.conflict("the command is " + command.result() + reason)
              : gone(run.id().value(), Optional.of(run));
    };
  }

  /** For a call whose time is up while a person has yet to answer. */
  static Problem stillHeld(Action action) {
    return new Problem(
        504,
        "timed_out",
        "`%s` was still waiting for approval under the rule '%s', and is withdrawn"
            .formatted(
                Excerpt.of(ActionWords.of(action), 200),
                action.decision().orElseThrow().getRule()));
  }

  /** The SDKs know a sandbox that has gone by this status and the words "was not found". */
  static Problem gone(String id, Optional<Run> run) {
    String why =
        run.map(
                it ->
                    SandboxView.exists(it)
                        ? " among the running: it is paused"
                        : it.failure().map(failure -> ": " + failure.getMessage()).orElse(""))
            .orElse("");
    return new Problem(502, "gone", "sandbox " + InputError.quote(id) + " was not found" + why);
  }

  /** A command may have failed because a program or a connection of its own was refused. */
  private static Map<String, Object> exit(Run run, Command command) {
    int code = command.exitCode().orElseThrow();
    String status = "exit status " + code;
    if (code == 0) {
      return Map.of("exitCode", code, "exited", true, "status", status);
    }
    String refused =
        Processes.actionsOf(run, command.id())
            .filter(Action::wasRefused)
            .reduce((earlier, later) -> later)
            .map(action -> "; " + refusal(action))
            .orElse("");
    return Map.of("exitCode", code, "exited", true, "status", status, "error", status + refused);
  }

  private static String killed(Run run, Command command) {
    Optional<String> why = command.reason();
    if (command.state() == CommandState.killed && !SandboxView.exists(run)) {
      why = Optional.of("the sandbox has ended");
    } else if (command.state() == CommandState.killed && SandboxView.isPaused(run)) {
      why = Optional.of("a pause keeps files, not processes");
    }
    return command.result() + why.map(words -> ": " + words).orElse("");
  }

  private static String refusal(Action action) {
    return "%s under the rule '%s'%s"
        .formatted(
            action.state(),
            action.decision().orElseThrow().getRule(),
            action.reason().map(words -> ": " + words).orElse(""));
  }

  private static String timedOut(Run run, Command command) {
    long millis = command.request().getTimeoutMs();
    return "the command timed out after "
        + Durations.format(Duration.ofMillis(millis))
        + (millis == run.terms().getLimits().getCommandTimeoutMs()
            ? ", the policy's limits.command_timeout"
            : "");
  }
}
