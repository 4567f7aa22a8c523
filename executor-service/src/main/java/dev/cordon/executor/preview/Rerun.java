package dev.cordon.executor.preview;

import dev.cordon.executor.command.CommandDisk;
import dev.cordon.executor.command.Executions;
import dev.cordon.executor.command.Witness;
import dev.cordon.executor.gate.Verdicts;
import dev.cordon.executor.sandbox.Command;
import dev.cordon.executor.sandbox.CommandSpec;
import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.platform.document.Durations;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.run.Preview;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/** Runs a preview's commands again, in order, until its port takes connections. */
final class Rerun {
  private static final Duration POLL = Duration.ofMillis(100);

  private final Run run;
  private final Preview preview;
  private final Sandbox sandbox;
  private final BooleanSupplier wanted;
  private final List<Command> begun = new ArrayList<>();

  Rerun(Run run, Preview preview, Sandbox sandbox, BooleanSupplier wanted) {
    this.run = run;
    this.preview = preview;
    this.sandbox = sandbox;
    this.wanted = wanted;
  }

  /** Returns when the port is served, or with the reason why it will not be. */
  Optional<String> serve(CommandDisk notes, Verdicts verdicts)
      throws IOException, InterruptedException {
    List<String> ids = preview.request().getCommands();
    for (String id : ids) {
      boolean last = id.equals(ids.get(ids.size() - 1));
      CommandRequested request = run.commands().find(id).orElseThrow().request();
      // The last command may be the server itself, which lasts as long as the preview.
      Optional<CommandSpec> spec =
          Executions.specOf(
              run,
              last ? CommandRequested.newBuilder(request).setTimeoutMs(0).build() : request,
              notes);
      if (spec.isEmpty()) {
        return Optional.of("the inputs of command " + id + " are no longer on the node");
      }
      Witness witness = new Witness(run, preview, id, verdicts);
      Command command =
          request.getImage().isPresent()
              ? sandbox.startImage(
                  request.getImage().get(),
                  request.getPort().orElseThrow(),
                  spec.get().env(),
                  witness)
              : sandbox.start(spec.get(), witness);
      begun.add(command);
      Optional<String> failure =
          last ? awaitPort(preview.port(), command) : awaitTurn(request, command);
      if (failure.isPresent()) {
        return Optional.of(
            "`%s` %s%s"
                .formatted(Excerpt.of(request.getText(), 200), failure.get(), witness.lastWords()));
      }
    }
    return ids.isEmpty() ? Optional.of("it has no command to run") : Optional.empty();
  }

  /** Waits as the run did: for a service's port, for a command's end, or not at all. */
  private Optional<String> awaitTurn(CommandRequested request, Command command)
      throws IOException, InterruptedException {
    if (request.getPort().isPresent()) {
      return awaitPort(request.getPort().get(), command);
    }
    while (!request.getBackground() && !command.outcome().isDone()) {
      if (!wanted.getAsBoolean()) {
        return Optional.of("was stopped");
      }
      try {
        command.outcome().get(POLL.toMillis(), TimeUnit.MILLISECONDS);
      } catch (TimeoutException | ExecutionException notYet) {
        // Look again whether it is still wanted.
      }
    }
    return failureOf(command);
  }

  private Optional<String> awaitPort(int port, Command command) throws IOException {
    Duration patience = Duration.ofMillis(run.terms().getLimits().getCommandTimeoutMs());
    while (!sandbox.awaitPort(port, POLL)) {
      Optional<String> failure = failureOf(command);
      if (failure.isPresent()) {
        return failure;
      }
      if (begun.stream().allMatch(each -> each.finished().isDone())) {
        return failureOf(command)
            .or(() -> Optional.of("ended, and nothing listens on port " + port));
      }
      if (!wanted.getAsBoolean() || command.timeUsed().compareTo(patience) > 0) {
        return Optional.of(
            "ran, and nothing listened on port " + port + " within " + Durations.format(patience));
      }
    }
    return Optional.empty();
  }

  private static Optional<String> failureOf(Command command) {
    Outcome outcome = command.outcome().getNow(new Outcome.Exited(0));
    if (outcome instanceof Outcome.Exited exited) {
      return exited.code() == 0 ? Optional.empty() : Optional.of("exited with " + exited.code());
    }
    if (outcome instanceof Outcome.OverLimit limit) {
      return Optional.of("was ended: " + limit.reason());
    }
    if (outcome instanceof Outcome.NotStarted refused) {
      return Optional.of("did not start: " + refused.reason());
    }
    return Optional.of(
        outcome instanceof Outcome.TimedOut ? "timed out" : "ended with its sandbox");
  }
}
