package dev.cordon.executor.agent;

import dev.cordon.executor.command.Attendant;
import dev.cordon.executor.command.Executions;
import dev.cordon.executor.egress.Egress;
import dev.cordon.executor.egress.Egresses;
import dev.cordon.executor.gate.Verdicts;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.sandbox.SandboxSpec;
import dev.cordon.platform.agent.ToolServers;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.task.Template;
import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.run.AgentSession;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** The agents of this process's sandboxes. */
public final class Agents {
  /** What is kept for one sandbox. */
  private record Post(
      Outfit outfit, Map<String, AgentProgram> programs, Map<String, Leftover> leftovers) {}

  private final Path home;
  private final Runs runs;
  private final Executions executions;
  private final Verdicts verdicts;
  private final Egresses egresses;
  private final Map<RunId, Post> posts = new ConcurrentHashMap<>();

  public Agents(Path home, Runs runs, Executions executions, Verdicts verdicts, Egresses egresses) {
    this.verdicts = verdicts;
    this.home = home;
    this.runs = runs;
    this.executions = executions;
    this.egresses = egresses;
  }

  /**
   * Adds what the run's agent needs to its next sandbox, or fails the run before any work is done.
   */
  public void prepare(Run run, SandboxSpec.Builder sandbox)
      throws IOException, InterruptedException {
    if (run.hasInsideAgent() && !run.hasEnded()) {
      Outfit outfit = Outfit.of(run, home, egresses);
      posts.put(run.id(), new Post(outfit, new ConcurrentHashMap<>(), new ConcurrentHashMap<>()));
      sandbox.fittings(outfit.cli().fittings()).separateCommands(true);
    }
    Optional<Template> template = Template.of(run.task()).filter(Template::hasCli);
    if (template.isPresent()) {
      sandbox.fittings(TemplateCli.fittings(template.get(), home));
    }
  }

  /** Once the run's sandbox is gone. */
  public void forget(RunId run) {
    posts.remove(run);
  }

  /**
   * Runs any cleared command, as {@link Executions#run} does.
   *
   * @param cutShort whether the sandbox is being taken away
   */
  public void execute(
      Run run, Command command, Sandbox sandbox, Proposer log, BooleanSupplier cutShort)
      throws IOException, InterruptedException {
    Post post = posts.get(run.id());
    Optional<AgentSession> caller =
        run.agent().sessions().stream().filter(it -> it.made(command)).findFirst();
    if (post != null && command.request().getKind() == CommandKind.agent) {
      Egress egress = egresses.of(run.id());
      Shift shift =
          new Shift(runs, executions, verdicts, egress, log, run, post.outfit().cli(), cutShort);
      AgentProgram program = new AgentProgram(shift, post.outfit());
      post.programs().put(command.id(), program);
      program.run(
          sandbox,
          egress,
          Leftover.news(run, post.leftovers()),
          attendant -> executions.run(run, command, sandbox, log, attendant));
    } else if (post == null || caller.isEmpty()) {
      executions.run(run, command, sandbox, log, Attendant.NONE);
    } else if (caller.get().sandbox() != run.sandboxes()
        && ToolServers.serverOf(command.id()).isEmpty()) {
      executions.run(
          run,
          command,
          sandbox,
          log,
          post.leftovers().computeIfAbsent(command.id(), unused -> new Leftover()));
    } else {
      Optional<Attendant> attendant =
          Optional.ofNullable(post.programs().get(caller.get().id()))
              .flatMap(it -> it.awaitAttendant(command.id()));
      if (attendant.isPresent()) {
        executions.run(run, command, sandbox, log, attendant.get());
      } else {
        log.propose(
            run,
            CommandEnded.newBuilder()
                .setCommand(command.id())
                .setState(CommandState.not_started)
                .setReason("the agent's shell did not come for it")
                .build());
      }
    }
  }
}
