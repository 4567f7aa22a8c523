package dev.cordon.executor.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.browser.Scripts;
import dev.cordon.executor.egress.Egress;
import dev.cordon.executor.egress.Egresses;
import dev.cordon.executor.gate.Verdicts;
import dev.cordon.executor.packages.InstallWatch;
import dev.cordon.executor.sandbox.CommandSpec;
import dev.cordon.executor.sandbox.Protection;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.sandbox.TerminalSize;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.node.CommandInputs;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.run.Browsing;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.schemas.run.SandboxPath;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** Runs commands at most once: each is noted on disk first, and after a crash it ends as lost. */
public final class Executions {
  /** For a command with no time-out of its own. The run's limits end it long before. */
  private static final Duration UNTIMED = Duration.ofDays(3650);

  private final NodeDisk disk;
  private final OutputTopic output;
  private final Verdicts verdicts;
  private final Egresses egresses;
  private final Map<RunId, PMap<String, Execution>> live = new ConcurrentHashMap<>();

  public Executions(NodeDisk disk, OutputTopic output, Verdicts verdicts, Egresses egresses) {
    this.egresses = egresses;
    this.disk = disk;
    this.output = output;
    this.verdicts = verdicts;
  }

  /** The run's commands that have processes, by id. */
  public Map<String, Execution> of(RunId run) {
    return live.getOrDefault(run, HashTreePMap.empty());
  }

  /** Ends every command on this node. */
  public void killAll(String reason) {
    live.values().forEach(all -> all.values().forEach(it -> it.kill(reason)));
  }

  /** Returns once the command's last process is gone, and that is on the log. */
  public void run(Run run, Command command, Sandbox sandbox, Proposer log, Attendant attendant)
      throws IOException, InterruptedException {
    CommandRequested request = command.request();
    CommandDisk notes = new CommandDisk(disk, run.id());
    Optional<CommandInputs> inputs = notes.inputsOf(request);
    if (inputs.isPresent()) {
      inputs = new Variables(disk, run.id()).under(inputs.get(), run, request);
    }
    if (inputs.isEmpty()) {
      log.propose(run, ended(command, CommandState.not_started, "its inputs are not on the node"));
    } else if (request.getGated() && !sandbox.enforced().containsKey(Protection.EXEC_GATE)) {
      log.propose(
          run,
          ended(
              command,
              CommandState.not_started,
              "it was decided for a sandbox with an exec gate, and this has none"));
    } else if (!notes.begin(command.id())) {
      log.propose(run, ended(command, CommandState.lost, "the node lost track of it"));
    } else {
      CommandInputs given = inputs.get();
      Egress egress = egresses.of(run.id());
      InstallWatch.Watched installs = egress.installs().begin(command.id());
      Recording recording =
          new Recording(run, command, output, verdicts, egress.masker(), installs, attendant);
      CommandSpec spec = attendant.spec(() -> spec(run, command, given, egress));
      Supplier<dev.cordon.executor.sandbox.Command> start =
          () ->
              request.getImage().isPresent()
                  ? sandbox.startImage(
                      request.getImage().get(),
                      request.getPort().orElseThrow(),
                      spec.env(),
                      recording)
                  : sandbox.start(spec, attendant.listener(recording));
      Execution execution =
          new Execution(
              run, request, recording, () -> egress.start(command.id(), start, recording::tell));
      try (installs) {
        follow(run.id(), execution, sandbox, log);
      }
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

  private void follow(RunId run, Execution execution, Sandbox sandbox, Proposer log)
      throws InterruptedException {
    live.merge(run, HashTreePMap.singleton(execution.id(), execution), PMap::plusAll);
    try {
      execution.report(sandbox, log);
    } finally {
      live.computeIfPresent(
          run, (unused, all) -> all.size() == 1 ? null : all.minus(execution.id()));
    }
  }

  /** How to run a command again with no network and no secret, unless its inputs are gone. */
  public static Optional<CommandSpec> specOf(Run run, CommandRequested request, CommandDisk notes)
      throws IOException {
    return notes.inputsOf(request).map(inputs -> builder(run, request, inputs, Map.of()).build());
  }

  private static CommandSpec spec(Run run, Command command, CommandInputs inputs, Egress egress) {
    CommandRequested request = command.request();
    List<String> ownSecrets =
        command.action().decision().map(ActionDecided::getSecrets).orElse(List.of());
    Map<String, String> env = new HashMap<>();
    if (request.getImage().isEmpty()) {
      env.putAll(egress.variables()); // They name files that a side container does not have.
    }
    env.putAll(egress.secretsFor(command.id(), ownSecrets));
    CommandSpec.Builder spec = builder(run, request, inputs, env);
    if (!ownSecrets.isEmpty()) {
      spec.isolated();
    }
    return spec.build();
  }

  private static CommandSpec.Builder builder(
      Run run, CommandRequested request, CommandInputs inputs, Map<String, String> first) {
    Map<String, String> env = new HashMap<>(first);
    env.put("CORDON_RUN", run.id().value());
    env.put("CORDON_ROUND", String.valueOf(run.round().number()));
    run.round().feedback().ifPresent(comment -> env.put("CORDON_FEEDBACK", comment));
    env.putAll(run.task().getEnv());
    env.putAll(inputs.env());
    Duration timeout =
        request.getTimeoutMs() == 0 ? UNTIMED : Duration.ofMillis(request.getTimeoutMs());
    CommandSpec.Builder spec =
        CommandSpec.builder(
                Browsing.isBrowser(request) ? Scripts.LAUNCHER : request.getText(), timeout)
            .cwd(SandboxPath.of(request.getCwd()))
            .env(env)
            .path(request.getPath().stream().map(SandboxPath::of).toList())
            .stdin(inputs.stdin().getBytes(UTF_8));
    if (request.getStreamsInput()) {
      spec.streamInput();
    }
    request
        .getTerminal()
        .ifPresent(size -> spec.terminal(new TerminalSize(size.getColumns(), size.getRows())));
    return spec;
  }

  private static CommandEnded ended(Command command, CommandState state, String reason) {
    return CommandEnded.newBuilder()
        .setCommand(command.id())
        .setState(state)
        .setReason(reason)
        .build();
  }
}
