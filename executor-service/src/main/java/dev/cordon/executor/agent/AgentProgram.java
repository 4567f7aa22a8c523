package dev.cordon.executor.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.cli.Cli;
import dev.cordon.executor.cli.Setting;
import dev.cordon.executor.command.Attendant;
import dev.cordon.executor.command.Execution;
import dev.cordon.executor.command.Insist;
import dev.cordon.executor.egress.DirectRoute;
import dev.cordon.executor.egress.Egress;
import dev.cordon.executor.layout.Identity;
import dev.cordon.executor.model.Budget;
import dev.cordon.executor.model.ModelGate;
import dev.cordon.executor.sandbox.CommandListener;
import dev.cordon.executor.sandbox.CommandSpec;
import dev.cordon.executor.sandbox.FileException;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.platform.agent.KnownCli;
import dev.cordon.platform.agent.Profile;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.AgentEnded;
import dev.cordon.schemas.avro.AgentStarted;
import dev.cordon.schemas.avro.Claim;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.ModelAnswered;
import dev.cordon.schemas.avro.TokenUsage;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.ModelTokens;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.SandboxPath;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One start of an agent's program, from its ports to the event that says how it ended. */
final class AgentProgram implements ModelGate.Session {
  private static final Duration LOOK_AGAIN = Duration.ofMillis(50);
  private static final Duration LAST_ANSWERS = Duration.ofSeconds(2);

  /** Runs the program's command, and returns once its end is on the log. */
  @FunctionalInterface
  interface Runner {
    void run(Attendant attendant) throws IOException, InterruptedException;
  }

  private final Shift shift;
  private final Outfit outfit;
  private final Calls calls;
  private final Toolbox tools;
  private final Object counting = new Object();
  private volatile @Nullable Failure stopped;
  private volatile boolean over;

  AgentProgram(Shift shift, Outfit outfit) {
    this.shift = shift;
    this.outfit = outfit;
    this.calls = new Calls(shift);
    this.tools = new Toolbox(shift, outfit.tools());
  }

  /** What attends one of the session's commands, unless nothing waits for it any more. */
  Optional<Attendant> awaitAttendant(String command) {
    return tools
        .find(command)
        .filter(unused -> !over)
        .or(() -> calls.find(command).filter(ShellCall::awaitShell));
  }

  @Override
  public String id() {
    return shift.id();
  }

  /** An impatient CLI's model would be told that a held call still runs, and might end its turn. */
  @Override
  public void awaitTurn() throws IOException, InterruptedException {
    Predicate<Run> free =
        run ->
            over
                || !outfit.cli().isImpatient()
                || !(calls.areWaiting() || run.approvals().hasOpen());
    Run run = shift.run();
    while (!free.test(run)) {
      run = shift.await(LOOK_AGAIN, free);
    }
    if (over) {
      throw new IOException("the agent has ended");
    }
  }

  @Override
  public void answered(String model, TokenUsage tokens) throws InterruptedException {
    String name = model.isEmpty() ? null : Excerpt.of(shift.masker().mask(model), 200);
    synchronized (counting) {
      ModelAnswered event = new ModelAnswered(shift.run().agent().turns() + 1, id(), name, tokens);
      Insist.on(() -> shift.propose(event));
    }
  }

  @Override
  public void stop(Failure why) {
    stopped = why;
    shift.kill(id(), why.getMessage());
  }

  void run(Sandbox sandbox, Egress egress, List<String> meanwhile, Runner runner)
      throws IOException, InterruptedException {
    Run run = shift.run();
    Profile profile = outfit.profile();
    Optional<String> conversation =
        run.agent().conversation().filter(unused -> outfit.cli().hasHook());
    boolean resumes = shift.session().resumption().isPresent();
    String prompt =
        Prompts.of(
            run,
            shift.session(),
            conversation.isPresent() || (resumes && profile.resumeArgs().isPresent()),
            meanwhile);
    if (shift.session().start().isEmpty() && shift.propose(started(conversation)).isPresent()) {
      return;
    }
    Budget budget =
        new Budget(
            profile.maxTurns(),
            profile.maxTokens(),
            run.agent().turns(),
            ModelTokens.total(run.agent().tokens()));
    Optional<ModelGate> gate =
        profile
            .endpoint()
            .map(
                it ->
                    new ModelGate(
                        this, it.url(), it.secret(), budget, run.terms().getProviderTools()));
    Optional<Failure> trouble;
    List<Closeable> ports = new ArrayList<>();
    try {
      String key = ready(sandbox, egress, gate, ports);
      runner.run(attendant(new Cli.Start(prompt, resumes, conversation, key, egress.variables())));
      trouble = gate.flatMap(ModelGate::trouble);
    } finally {
      over = true;
      calls.close();
      for (Closeable port : ports) {
        port.close();
      }
    }
    if (gate.isPresent()) {
      gate.get().settle(LAST_ANSWERS);
    }
    report(trouble);
  }

  /** Readies the home and the ports, and returns what stands for the key. */
  private String ready(
      Sandbox sandbox, Egress egress, Optional<ModelGate> gate, List<Closeable> ports)
      throws IOException {
    try {
      for (Map.Entry<String, String> file : outfit.cli().resets().entrySet()) {
        sandbox.write(
            SandboxPath.of(Identity.HOME + "/" + file.getKey()),
            new ByteArrayInputStream(file.getValue().getBytes(UTF_8)));
      }
      if (outfit.cli().hasHook()) {
        ports.add(sandbox.listen(Setting.RELAY_PORT, calls::serve));
      }
      tools.open(sandbox, egress, ports);
      if (gate.isEmpty()) {
        return "";
      }
      DirectRoute.Open route =
          outfit.model().orElseThrow().open(sandbox, Setting.MODEL_PORT, egress, gate.get()::stage);
      ports.add(route);
      return route.placeholder();
    } catch (java.net.BindException | FileException e) {
      throw new RunFailure("agent_failed", "the agent cannot start: " + e.getMessage(), e);
    }
  }

  private Attendant attendant(Cli.Start start) {
    return new Attendant() {
      @Override
      public CommandSpec spec(Supplier<CommandSpec> usual) {
        return outfit.cli().start(start, usual);
      }

      @Override
      public CommandListener listener(CommandListener recording) {
        return shift.narrate(recording, start.prompt());
      }

      @Override
      public void ending(Execution execution) {
        shift.narration().ifPresent(Narration::finish);
        execution.kill("the agent ended"); // Whatever it left behind.
      }
    };
  }

  private AgentStarted started(Optional<String> conversation) {
    Profile profile = outfit.profile();
    return AgentStarted.newBuilder()
        .setSession(id())
        .setProfile(profile.name())
        .setCli(profile.cli().map(KnownCli::name).orElse("other"))
        .setVersion(outfit.cli().version().orElse(null))
        .setModel(profile.model().orElse(null))
        .setEndpoint(profile.endpoint().map(it -> it.url().toString()).orElse(null))
        .setSecret(profile.endpoint().map(Profile.Endpoint::secret).orElse(null))
        .setMaxTurns(profile.maxTurns())
        .setMaxTokens(profile.maxTokens())
        .setResumption(shift.session().resumption().orElse(null))
        .setConversation(conversation.orElse(null))
        .build();
  }

  /** A session that was cut short has no end of its own, and the next sandbox goes on with it. */
  private void report(Optional<Failure> trouble) throws InterruptedException {
    Run run = shift.run();
    Command program = run.commands().find(id()).orElseThrow();
    Optional<Narration> narration = shift.narration();
    boolean done = program.succeeded() && narration.filter(Narration::gaveUp).isEmpty();
    if (program.state() == CommandState.lost || (shift.isCutShort() && !done)) {
      return;
    }
    Failure failure =
        stopped != null ? stopped : done ? null : trouble.orElseGet(() -> crashed(program));
    Claim claim = failure == null ? narration.flatMap(Narration::claim).orElse(null) : null;
    AgentEnded ended =
        new AgentEnded(id(), run.agent().turns(), run.agent().tokens(), claim, failure);
    Insist.on(() -> shift.propose(ended));
  }

  private Failure crashed(Command program) {
    String words = shift.narration().map(Narration::lastWords).orElse("");
    return new Failure(
        "agent_crashed",
        "the agent's program %s%s%s"
            .formatted(
                program.state() == CommandState.exited
                    ? program.result()
                    : "ended as " + program.result(),
                program.reason().map(reason -> " (" + reason + ")").orElse(""),
                words.isEmpty() ? "" : ": " + Excerpt.of(words, 1500)));
  }
}
