package dev.cordon.executor.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.sandbox.CommandSpec;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.node.CommandInputs;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.run.Command;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.value.SandboxPath;
import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.CommandState;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Runs commands at most once: each is noted on disk first, and after a crash it ends as lost. */
public final class Executions {
  private final NodeDisk disk;
  private final OutputTopic output;

  public Executions(NodeDisk disk, OutputTopic output) {
    this.disk = disk;
    this.output = output;
  }

  /** Returns once the command's end is on the log. */
  public void run(Run run, Command command, Sandbox sandbox, Proposer log)
      throws IOException, InterruptedException {
    CommandDisk notes = new CommandDisk(disk, run.id());
    Optional<CommandInputs> inputs = notes.inputsOf(command.request());
    if (inputs.isEmpty()) {
      log.propose(run, ended(command, CommandState.not_started, "its inputs are not on the node"));
    } else if (!notes.begin(command.id())) {
      log.propose(run, ended(command, CommandState.lost, "the node lost track of it"));
    } else {
      OutputRecorder recorder =
          new OutputRecorder(
              command.id(),
              run.terms().getLimits().getOutputBytes(),
              chunk -> output.send(run.id(), chunk));
      new Execution(run, command.id(), recorder, log)
          .run(sandbox, spec(run, command, inputs.get()));
    }
  }

  /** Ends as lost each command that began in a sandbox which is now gone. */
  public void reportLost(Run run, String reason, Proposer log)
      throws IOException, InterruptedException {
    CommandDisk notes = new CommandDisk(disk, run.id());
    for (Command command : run.commands().open()) {
      if (notes.hasBegun(command.id())) {
        log.propose(run, ended(command, CommandState.lost, reason));
      }
    }
  }

  private static CommandSpec spec(Run run, Command command, CommandInputs inputs) {
    CommandRequested request = command.request();
    Map<String, String> env = new HashMap<>();
    env.put("CORDON_RUN", run.id().value());
    env.put("CORDON_ROUND", String.valueOf(run.round().number()));
    run.round().feedback().ifPresent(comment -> env.put("CORDON_FEEDBACK", comment));
    env.putAll(run.task().getEnv());
    env.putAll(inputs.env());
    return CommandSpec.builder(request.getText(), Duration.ofMillis(request.getTimeoutMs()))
        .cwd(SandboxPath.of(request.getCwd()))
        .env(env)
        .path(request.getPath().stream().map(SandboxPath::of).toList())
        .stdin(inputs.stdin().getBytes(UTF_8))
        .build();
  }

  private static CommandEnded ended(Command command, CommandState state, String reason) {
    return CommandEnded.newBuilder()
        .setCommand(command.id())
        .setState(state)
        .setReason(reason)
        .build();
  }
}
