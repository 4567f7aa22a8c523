package dev.cordon.executor.agent;

import dev.cordon.executor.cli.Cli;
import dev.cordon.executor.command.Execution;
import dev.cordon.executor.command.Executions;
import dev.cordon.executor.command.Insist;
import dev.cordon.executor.egress.Egress;
import dev.cordon.executor.gate.Verdicts;
import dev.cordon.executor.sandbox.CommandListener;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.output.Transcript;
import dev.cordon.platform.secret.Masker;
import dev.cordon.schemas.avro.ConversationOpened;
import dev.cordon.schemas.avro.McpCall;
import dev.cordon.schemas.run.AgentSession;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** One session in one sandbox: its view of the run, for the parts that serve its program. */
final class Shift {
  private final Runs runs;
  private final Executions executions;
  private final Verdicts verdicts;
  private final Egress egress;
  private final Proposer log;
  private final Run atStart;
  private final Cli cli;
  private final BooleanSupplier cutShort;
  private volatile @Nullable Narration narration;

  Shift(
      Runs runs,
      Executions executions,
      Verdicts verdicts,
      Egress egress,
      Proposer log,
      Run atStart,
      Cli cli,
      BooleanSupplier cutShort) {
    this.runs = runs;
    this.executions = executions;
    this.verdicts = verdicts;
    this.egress = egress;
    this.log = log;
    this.atStart = atStart;
    this.cli = cli;
    this.cutShort = cutShort;
  }

  AgentSession session() {
    return atStart.agent().lastSession().orElseThrow();
  }

  String id() {
    return session().id();
  }

  Cli cli() {
    return cli;
  }

  Masker masker() {
    return egress.masker();
  }

  /** Masks the run's own secrets alone. */
  Masker secrets() {
    return egress.secrets();
  }

  boolean holdsSecret(String text) {
    return !egress.secrets().mask(text).equals(text);
  }

  /** Whether its sandbox is being taken away, so that what ends now does not end by itself. */
  boolean isCutShort() {
    return cutShort.getAsBoolean();
  }

  Run run() {
    return runs.findOpen(atStart.id()).orElse(atStart);
  }

  Run await(Duration time, Predicate<Run> condition) throws IOException, InterruptedException {
    return runs.await(atStart.id(), time, condition);
  }

  /** Proposes an event, and says why if it is refused. */
  Optional<String> propose(SpecificRecord event) throws IOException, InterruptedException {
    return log.propose(atStart, event) instanceof dev.cordon.schemas.run.Outcome.Refused refused
        ? Optional.of("Cordon did not take this call: " + refused.reason() + ".")
        : Optional.empty();
  }

  CompletableFuture<Verdicts.Verdict> ask(McpCall call) {
    return verdicts.ask(atStart, Optional.of(id()), call);
  }

  Optional<Execution> execution(String command) {
    return Optional.ofNullable(executions.of(atStart.id()).get(command));
  }

  void kill(String command, String reason) {
    execution(command).ifPresent(it -> it.kill(reason));
  }

  boolean isAnotherCommand(dev.cordon.executor.sandbox.Command process) {
    return executions.of(atStart.id()).values().stream()
        .anyMatch(it -> it.is(process) && !it.id().equals(id()));
  }

  Narration narrate(CommandListener recording, String prompt) {
    Narration made =
        new Narration(recording, cli, prompt, masker(), () -> run().events(), this::opened);
    narration = made;
    return made;
  }

  /** There is none until the program is about to start. */
  Optional<Narration> narration() {
    return Optional.ofNullable(narration);
  }

  void tell(Transcript.Kind kind, String tool, String text) {
    narration().ifPresent(it -> it.tool(kind, tool, text));
  }

  private void opened(String conversation) {
    try {
      Insist.on(() -> propose(new ConversationOpened(id(), conversation)));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
