package dev.cordon.gateway.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.gateway.intake.CommandIntake;
import dev.cordon.gateway.intake.CommandOrder;
import dev.cordon.gateway.link.NodeLink;
import dev.cordon.platform.document.Document;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.OutputSummary;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Browsing;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.schemas.run.Script;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Sees to it that a run has a browser, which is a background command like any other. */
public final class Launches {
  private static final Duration STARTING = Duration.ofSeconds(30);
  private static final int LAST_WORDS = 500;

  private final Runs runs;
  private final Outputs outputs;
  private final CommandIntake commands;
  private final NodeLink nodes;

  public Launches(Runs runs, Outputs outputs, CommandIntake commands, NodeLink nodes) {
    this.runs = runs;
    this.outputs = outputs;
    this.commands = commands;
    this.nodes = nodes;
  }

  /** The browser's command, once it listens or is held. Any other end is a {@link Problem}. */
  public Command start(RunId id, Caller caller) throws IOException, InterruptedException {
    // By then a browser that is one of the task's services has started.
    Run run = runs.await(id, STARTING, now -> !isGettingReady(now));
    CommandIntake.requireDriven(run);
    if (isGettingReady(run)) {
      throw Problem.unavailable("run " + id + " has no sandbox ready yet; try again");
    }
    Optional<String> current = Browsing.current(run).map(Command::id);
    // Gateways that race for this choose the same id, and so start one browser.
    String name = current.orElseGet(() -> freeId(run));
    if (current.isEmpty()) {
      Map<String, Object> order =
          Map.of("id", name, "command", Browsing.COMMAND, "background", true);
      commands.submit(id, CommandOrder.read(Document.parse("browser", Json.bytes(order))), caller);
    }
    return await(id, name);
  }

  /** The run, once its browser listens. */
  public Run ready(RunId id, Caller caller) throws IOException, InterruptedException {
    Command browser = start(id, caller);
    if (!browser.hasProcesses()) {
      throw new Problem(
          409,
          "held",
          "the browser waits for approval, as command "
              + browser.id()
              + "; ask again once it has it");
    }
    return runs.find(id).orElseThrow();
  }

  /** Why a command that was to serve a port does not, with its rule or its last words. */
  String failure(Run run, Command command) throws IOException, InterruptedException {
    StringBuilder said = new StringBuilder();
    for (OutputSummary part : command.outputs()) {
      outputs.awaitWhole(run.id(), command.id(), part);
    }
    outputs.forEach(
        run.id(),
        command.id(),
        0,
        chunk -> {
          said.append(new String(AvroBytes.of(chunk.getData()), UTF_8));
          said.delete(0, Math.max(0, said.length() - LAST_WORDS));
        });
    String rule =
        command.start().isPresent()
            ? ""
            : command.action().decision().map(it -> " (rule: " + it.getRule() + ")").orElse("");
    String why = command.reason().orElse(said.toString().strip());
    return "`%s`: %s%s%s"
        .formatted(
            Excerpt.of(command.request().getText(), 100),
            command.result(),
            rule,
            why.isEmpty() ? "" : ": " + Excerpt.of(why, LAST_WORDS));
  }

  private Command await(RunId id, String name) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + STARTING.toNanos();
    while (deadline - System.nanoTime() > 0) {
      Run run =
          runs.await(
              id,
              Duration.ofSeconds(1),
              now -> !isOnItsWay(now.commands().find(name).orElseThrow()));
      Command command = run.commands().find(name).orElseThrow();
      if (!command.isOpen()) {
        boolean refused =
            Set.of(CommandState.denied, CommandState.rejected, CommandState.unanswered)
                .contains(command.state());
        throw new Problem(
            refused ? 403 : 409,
            refused ? command.state().name() : "no_browser",
            "the browser did not start: " + failure(run, command));
      }
      if (command.action().state() == Action.State.held
          || (command.hasProcesses()
              && nodes
                  .ask(run, "ports/" + Browsing.PORT + "?wait_ms=250")
                  .path("open")
                  .asBoolean(false))) {
        return command;
      }
    }
    throw Problem.unavailable("the browser is still starting, as command " + name + "; try again");
  }

  private static String freeId(Run run) {
    return Stream.iterate(1, number -> number + 1)
        .map(number -> Browsing.COMMAND + "-" + number)
        .filter(id -> run.commands().find(id).isEmpty())
        .findFirst()
        .orElseThrow();
  }

  private static boolean isOnItsWay(Command command) {
    return command.state() == CommandState.pending && command.action().state() != Action.State.held;
  }

  private static boolean isGettingReady(Run run) {
    return !run.hasEnded()
        && run.isExternal()
        && !run.round().finishRequested()
        && !run.keeping().isPausing()
        && (run.state() != RunState.running
            || run.sandbox().isEmpty()
            || !Script.servicesAreReady(run));
  }
}
