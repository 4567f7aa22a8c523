package dev.cordon.gateway.intake;

import dev.cordon.platform.http.Problem;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.avro.AgentContinued;
import dev.cordon.schemas.avro.FinishRequested;
import dev.cordon.schemas.avro.PauseRequested;
import dev.cordon.schemas.avro.RewindRequested;
import dev.cordon.schemas.avro.RunCancelled;
import dev.cordon.schemas.avro.RunResumed;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.schemas.run.Snapshot;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.avro.specific.SpecificRecord;

/** Steers runs, for every door. Asking twice is no error, and every wait has a limit. */
public record RunControl(Runs runs, Proposals proposals) {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(50);

  /** Whether the run is not on its way to having a sandbox. */
  public static boolean isUnderWay(Run run) {
    return run.state() != RunState.queued
        && run.state() != RunState.preparing
        && (run.sandbox().isPresent() || !run.wantsSandbox());
  }

  public Run pause(RunId id, Caller caller) throws IOException, InterruptedException {
    Run run = runs.await(id, LONGEST_WAIT, RunControl::isUnderWay);
    ensure(
        run,
        caller,
        new PauseRequested(run.keeping().nextRequest()),
        now -> now.keeping().isPausing() && !now.keeping().awaitsNode());
    run = settled(id);
    if (!run.keeping().isPausing()) {
      List<Snapshot> snapshots = run.keeping().snapshots();
      throw Problem.conflict(
          run.hasEnded() || snapshots.isEmpty()
              ? "run " + id + " is " + run.state()
              : "the run goes on. "
                  + String.join(" ", snapshots.get(snapshots.size() - 1).taken().getWarnings()));
    }
    return run;
  }

  public Run resume(RunId id, Optional<String> node, Caller caller)
      throws IOException, InterruptedException {
    Run run = settled(id);
    ensure(
        run,
        caller,
        new RunResumed(run.keeping().nextRequest(), node.orElse(null)),
        now -> now.keeping().awaitsNode() || (now.isAtWork() && !now.keeping().isPausing()));
    return runs.await(id, LONGEST_WAIT, RunControl::isUnderWay);
  }

  public Run rewind(RunId id, int snapshot, Caller caller)
      throws IOException, InterruptedException {
    Run run =
        runs.await(id, LONGEST_WAIT, now -> isUnderWay(now) && !now.keeping().holdsCommands());
    ensure(run, caller, new RewindRequested(run.keeping().nextRequest(), snapshot), now -> false);
    return runs.await(id, LONGEST_WAIT, RunControl::isUnderWay);
  }

  public void finish(Run run, Caller caller) throws IOException, InterruptedException {
    ensure(run, caller, new FinishRequested(), now -> now.round().finishRequested());
  }

  public void cancel(Run run, Caller caller) throws IOException, InterruptedException {
    ensure(run, caller, new RunCancelled(), now -> now.state() == RunState.cancelled);
  }

  /** Gives the agent inside a message, and resumes the run if it is paused. */
  public Run tell(Run run, String message, Caller caller) throws IOException, InterruptedException {
    ensure(run, caller, new AgentContinued(run.agent().nextContinuation(), message), now -> false);
    if (run.state() == RunState.paused) {
      ensure(
          run,
          caller,
          new RunResumed(run.keeping().nextRequest(), null),
          now -> now.state() != RunState.paused);
    }
    return runs.find(run.id()).orElseThrow();
  }

  /** The run, once the commands that have ended have their checkpoint. */
  public Run checkpointed(RunId id) throws IOException, InterruptedException {
    return runs.await(id, LONGEST_WAIT, now -> !now.keeping().holdsCommands());
  }

  /** The run, once it is not between two states in which its agent can be told more. */
  public Run continuable(RunId id) throws IOException, InterruptedException {
    return runs.await(
        id,
        LONGEST_WAIT,
        run ->
            run.hasEnded()
                ? !run.holdsSandbox() && !run.keeping().holdsCommands()
                : run.review().isPresent()
                    || run.agent()
                        .lastSession()
                        .filter(session -> session.end().isEmpty())
                        .isPresent());
  }

  /** Proposes an event, unless what it brings about is so already. */
  public void ensure(Run run, Caller caller, SpecificRecord event, Predicate<Run> done)
      throws IOException, InterruptedException {
    if (!done.test(run)
        && proposals.as(caller.name()).propose(run, event) instanceof Outcome.Refused refused
        && !done.test(runs.find(run.id()).orElseThrow())) {
      throw Problem.conflict(refused.reason());
    }
  }

  private Run settled(RunId id) throws IOException, InterruptedException {
    return runs.await(
        id, LONGEST_WAIT, now -> now.keeping().isStowed() || !now.keeping().isPausing());
  }
}
