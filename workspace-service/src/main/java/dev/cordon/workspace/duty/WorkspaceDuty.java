package dev.cordon.workspace.duty;

import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.platform.value.RunId;
import dev.cordon.schemas.avro.DeliveryKind;
import dev.cordon.schemas.avro.WorkspaceRemoved;
import dev.cordon.workspace.history.Histories;
import dev.cordon.workspace.keep.Keeper;
import dev.cordon.workspace.runs.Plan;
import dev.cordon.workspace.runs.Workspaces;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.avro.specific.SpecificRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Prepares, captures and removes the workspaces of one node, one step at a time for each run. */
public final class WorkspaceDuty implements Duty<WorkspaceDuty.Work> {
  private static final Logger LOG = LoggerFactory.getLogger(WorkspaceDuty.class);

  /** Checkouts and captures that run at once. More would only share the same disk and heap. */
  private static final int AT_ONCE = 16;

  /** With the pauses between them, these tries take about two minutes. */
  private static final int MAX_TRIES = 11;

  /** What can be owed. */
  public enum Step {
    PREPARE,
    CAPTURE,
    REMOVE
  }

  /** A step, in the epoch and round that it is owed in. */
  public record Work(Step step, int epoch, int round) {}

  private final String node;
  private final Workspaces workspaces;
  private final Function<RunId, Optional<Run>> openRuns;
  private final Map<RunId, Integer> faults = new ConcurrentHashMap<>();
  private final Turns turns = new Turns();
  private final Semaphore room = new Semaphore(AT_ONCE, true);

  public WorkspaceDuty(
      String node, Workspaces workspaces, Function<RunId, Optional<Run>> openRuns) {
    this.node = node;
    this.workspaces = workspaces;
    this.openRuns = openRuns;
  }

  @Override
  public List<Work> owed(Run run, Instant now) {
    return next(run).stream().toList();
  }

  @Override
  public void perform(Run run, Work work, Proposer log) throws IOException, InterruptedException {
    Thread worker = Thread.currentThread();
    Cancellation unwanted =
        () ->
            worker.isInterrupted()
                || !openRuns.apply(run.id()).flatMap(this::next).equals(Optional.of(work));
    try (Turns.Turn turn = turns.take(run.id())) {
      unwanted.check();
      if (work.step() == Step.REMOVE) {
        workspaces.remove(run.id());
        faults.remove(run.id());
        log.propose(run, new WorkspaceRemoved());
      } else {
        log.propose(run, build(run, work.step(), unwanted));
      }
    } catch (CancellationException e) {
      LOG.debug("{} is no longer owed to run {}", work.step(), run.id());
    }
  }

  Turns turns() {
    return turns;
  }

  /** Removes the folders that no live run of this node owns. */
  void sweep() throws IOException, InterruptedException {
    for (RunId id : workspaces.onDisk()) {
      if (!isOwned(id)) {
        try (Turns.Turn turn = turns.take(id)) {
          if (!isOwned(id)) {
            workspaces.remove(id);
          }
        } catch (IOException e) {
          LOG.warn("Could not remove what is left of run {}", id, e);
        }
      }
    }
  }

  private SpecificRecord build(Run run, Step step, Cancellation unwanted)
      throws IOException, InterruptedException {
    Plan plan = Plan.of(run.id(), run.task(), run.terms());
    if (step == Step.PREPARE && run.task().getDeliver() != DeliveryKind.patch) {
      Histories.requireRepository(Remote.parse(run.task().getRepo().orElseThrow()));
    }
    while (!room.tryAcquire(100, TimeUnit.MILLISECONDS)) {
      unwanted.check();
    }
    try {
      SpecificRecord done =
          step == Step.PREPARE
              ? workspaces.prepare(plan, run.accepted().getValidates(), unwanted)
              : workspaces.withLateWrites(run, workspaces.capture(plan, unwanted));
      faults.remove(run.id());
      return done;
    } catch (IOException | RuntimeException e) {
      // A stop closes files and sockets under the work, which says nothing about the run.
      unwanted.check();
      // A live run's files are its work, so only its own time limit gives up on capturing them.
      boolean mayGiveUp = !(e instanceof RunFailure) && (step == Step.PREPARE || run.hasEnded());
      if (mayGiveUp && faults.merge(run.id(), 1, Integer::sum) >= MAX_TRIES) {
        throw new RunFailure(
            "workspace_failed", "The node's work on the files keeps failing: " + e, e);
      }
      throw e;
    } finally {
      room.release();
    }
  }

  private boolean isOwned(RunId id) {
    return openRuns.apply(id).filter(run -> run.isOn(node)).isPresent();
  }

  private Optional<Work> next(Run run) {
    if (!run.isOn(node) || Keeper.next(run).isPresent()) {
      return Optional.empty();
    }
    Step step;
    if (run.workspace().isEmpty() && !run.hasEnded()) {
      step = Step.PREPARE;
    } else if (run.awaitsCapture()) {
      step = Step.CAPTURE;
    } else if (run.awaitsRemoval()) {
      step = Step.REMOVE;
    } else {
      return Optional.empty();
    }
    return Optional.of(new Work(step, run.epoch(), run.round().number()));
  }
}
