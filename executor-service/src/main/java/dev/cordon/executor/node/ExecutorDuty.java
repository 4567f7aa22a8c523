package dev.cordon.executor.node;

import dev.cordon.executor.agent.Agents;
import dev.cordon.executor.command.Executions;
import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandSignalled;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.SandboxRemoved;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Script;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Owes each run at work a sandbox, each cleared command its one execution, and then no sandbox. */
public final class ExecutorDuty implements Duty<ExecutorDuty.Work> {
  /** A sandbox that dies as soon as it starts must not be made again for ever. */
  private static final int MAX_SANDBOXES = 200;

  /** A piece of the executor's work. */
  public sealed interface Work {}

  record Start(int sandbox) implements Work {}

  record Execute(String command) implements Work {}

  record Signal(int sandbox, int index) implements Work {}

  record Remove(int sandbox) implements Work {}

  private final Sessions sessions;
  private final Executions executions;
  private final Agents agents;

  public ExecutorDuty(Sessions sessions, Executions executions, Agents agents) {
    this.agents = agents;
    this.sessions = sessions;
    this.executions = executions;
  }

  @Override
  public List<Work> owed(Run run, Instant now) {
    if (sessions.isDraining()) {
      return List.of();
    }
    Optional<Session> session = sessions.of(run).filter(it -> it.loss().isEmpty());
    List<Work> owed = new ArrayList<>(owed(run, session.isPresent()));
    owed.removeIf(work -> work instanceof Start && !sessions.hasRoom());
    session
        .map(it -> it.signalsSent().get())
        .filter(sent -> sent < run.signals().size())
        .ifPresent(next -> owed.add(new Signal(run.sandboxes(), next)));
    return owed;
  }

  /**
   * @param alive whether this process has the sandbox that the log says the run holds
   */
  static List<Work> owed(Run run, boolean alive) {
    if (!run.holdsSandbox()) {
      return run.wantsSandbox() ? List.of(new Start(run.sandboxes() + 1)) : List.of();
    }
    if (!alive || !run.wantsSandbox()) {
      return List.of(new Remove(run.sandboxes()));
    }
    return run.commands().open().stream()
        .filter(
            command ->
                command.awaitsStart() && run.sandbox().isPresent() && isItsTurn(run, command))
        .<Work>map(command -> new Execute(command.id()))
        .toList();
  }

  @Override
  public void perform(Run run, Work work, Proposer log) throws IOException, InterruptedException {
    if (work instanceof Start start) {
      if (start.sandbox() > MAX_SANDBOXES) {
        throw new RunFailure(
            "sandbox_failed", "the run has used its " + MAX_SANDBOXES + " sandboxes");
      }
      sessions.start(run, log);
    } else if (work instanceof Execute execute) {
      Optional<Session> session = sessions.of(run);
      Command command = run.commands().find(execute.command()).orElseThrow();
      if (session.isPresent()) {
        Session live = session.get();
        BooleanSupplier cutShort =
            () -> sessions.isDraining() || live.isEnding() || live.loss().isPresent();
        live.use(sandbox -> agents.execute(run, command, sandbox, log, cutShort));
      }
    } else if (work instanceof Signal signal) {
      signal(run, run.signals().get(signal.index()));
    } else {
      remove(run, log);
    }
  }

  /** A checkpoint comes first, then services, then set-up, and then all else. */
  private static boolean isItsTurn(Run run, Command command) {
    if (run.keeping().holdsCommands()) {
      return false;
    }
    CommandKind kind = command.request().getKind();
    return run.keeping().isEntered()
        || kind == CommandKind.service
        || (Script.servicesAreReady(run) && (kind == CommandKind.setup || Script.isSetUp(run)));
  }

  private void signal(Run run, RunEvent event) {
    CommandSignalled signalled = (CommandSignalled) event.getBody();
    Optional.ofNullable(executions.of(run.id()).get(signalled.getCommand()))
        .ifPresent(execution -> execution.signal(signalled.getSignal(), event.getBy()));
    sessions.of(run).ifPresent(session -> session.signalsSent().incrementAndGet());
  }

  private void remove(Run run, Proposer log) throws IOException, InterruptedException {
    String reason = reasonToRemove(run);
    Run after = sessions.end(run);
    if (after.epoch() == run.epoch()) {
      executions.reportLost(after, reason, log);
      log.propose(after, new SandboxRemoved(run.sandboxes(), reason));
    }
    sessions.forget(run.id(), run.sandboxes());
  }

  private String reasonToRemove(Run run) {
    Optional<Session> session = sessions.of(run);
    if (session.isEmpty() && run.sandbox().isPresent()) {
      return "the node was restarted";
    }
    return session
        .flatMap(Session::loss)
        .orElse(
            run.hasEnded()
                ? "the run ended"
                : run.wantsSandbox() ? "it did not start" : reasonToRest(run));
  }

  private static String reasonToRest(Run run) {
    if (run.keeping().isPausing()) {
      return "the run was paused";
    }
    if (run.keeping().awaitsRestoration()) {
      return "the run was rewound";
    }
    return run.keeping().pendingTemplate().isPresent()
        ? "the template is set up"
        : "the work is done";
  }
}
