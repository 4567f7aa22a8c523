package dev.cordon.workspace.duty;

import dev.cordon.platform.disk.DiskFull;
import dev.cordon.platform.disk.Space;
import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.node.SandboxClaim;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.CloneRefused;
import dev.cordon.schemas.avro.DeliveryKind;
import dev.cordon.schemas.avro.WorkspaceRemoved;
import dev.cordon.schemas.run.Clone;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.workspace.history.Histories;
import dev.cordon.workspace.keep.Keeper;
import dev.cordon.workspace.keep.Unwanted;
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
import java.util.concurrent.atomic.AtomicBoolean;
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
    ADOPT,
    CAPTURE,
    REMOVE
  }

  /** A step, in the epoch and round that it is owed in. */
  public record Work(Step step, int epoch, int round) {}

  private final String node;
  private final Workspaces workspaces;
  private final Space space;
  private final Function<RunId, Optional<Run>> openRuns;
  private final Map<RunId, Integer> faults = new ConcurrentHashMap<>();
  private final Turns turns = new Turns();
  private final Semaphore room = new Semaphore(AT_ONCE, true);

  public WorkspaceDuty(
      String node, Workspaces workspaces, Space space, Function<RunId, Optional<Run>> openRuns) {
    this.node = node;
    this.workspaces = workspaces;
    this.space = space;
    this.openRuns = openRuns;
  }

  @Override
  public List<Work> owed(Run run, Instant now) {
    return next(run).stream().toList();
  }

  @Override
  public void perform(Run run, Work work, Proposer log) throws IOException, InterruptedException {
    Cancellation notOwed =
        new Unwanted(() -> openRuns.apply(run.id()), now -> next(now).equals(Optional.of(work)));
    AtomicBoolean full = new AtomicBoolean();
    Cancellation unwanted =
        () -> {
          if (work.step() != Step.REMOVE && !space.hasRoomForFiles()) {
            full.set(true);
          }
          return full.get() || notOwed.requested();
        };
    try (Turns.Turn turn = turns.take(run.id())) {
      unwanted.check();
      if (awaitsExecutor(run.id())) {
        return;
      }
      if (work.step() == Step.REMOVE) {
        workspaces.remove(run.id());
        faults.remove(run.id());
        log.propose(run, new WorkspaceRemoved());
      } else if (work.step() == Step.ADOPT) {
        log.propose(run, adopt(run, unwanted));
      } else {
        log.propose(run, build(run, work.step(), unwanted));
      }
    } catch (CancellationException e) {
      // A live run waits for room. One that has ended must not keep the space that it could free.
      if (full.get() && work.step() == Step.CAPTURE && run.hasEnded()) {
        throw new RunFailure(DiskFull.CAUSE, "The node's disk had no room to capture the change.");
      }
      LOG.debug("{} of run {} is no longer owed, or must wait for room", work.step(), run.id());
    }
  }

  Turns turns() {
    return turns;
  }

  /** Removes the folders that no live run of this node owns. */
  void sweep() throws IOException, InterruptedException {
    for (RunId id : workspaces.disk().held()) {
      if (!isOwned(id)) {
        try (Turns.Turn turn = turns.take(id)) {
          if (!isOwned(id) && !awaitsExecutor(id)) {
            workspaces.remove(id);
          }
        } catch (IOException e) {
          LOG.warn("Could not remove what is left of run {}", id, e);
        }
      }
    }
  }

  /** A clone whose base cannot be had does not fail its run. */
  private SpecificRecord adopt(Run run, Cancellation unwanted)
      throws IOException, InterruptedException {
    try {
      return build(run, Step.ADOPT, unwanted);
    } catch (RunFailure e) {
      faults.remove(run.id());
      return new CloneRefused(run.pendingClone().orElseThrow().number(), e.toFailure());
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
          switch (step) {
            case PREPARE -> workspaces.prepare(plan, run.accepted().getValidates(), unwanted);
            case ADOPT -> workspaces.adopt(run, run.pendingClone().orElseThrow(), unwanted);
            default -> workspaces.capture(run, plan, unwanted);
          };
      faults.remove(run.id());
      return done;
    } catch (IOException | RuntimeException e) {
      // A stop closes files and sockets under the work, which says nothing about the run.
      unwanted.check();
      // A live run's files are its work, so only its own time limit gives up on capturing them.
      boolean mayGiveUp = !(e instanceof RunFailure) && (step != Step.CAPTURE || run.hasEnded());
      if (mayGiveUp && faults.merge(run.id(), 1, Integer::sum) >= MAX_TRIES) {
        throw new RunFailure(
            "workspace_failed", "The node's work on the files keeps failing: " + e, e);
      }
      throw e;
    } finally {
      room.release();
    }
  }

  /** Whether a sandbox of an earlier assignment may still be using the run's folder. */
  boolean awaitsExecutor(RunId id) throws IOException {
    return new SandboxClaim(workspaces.disk(), id).isStale(node, openRuns);
  }

  /** A run that is moving may yet take what no snapshot holds from here. */
  private boolean isOwned(RunId id) {
    return openRuns
        .apply(id)
        .filter(run -> run.isOn(node) || (!run.hasEnded() && run.keeping().awaitsRestoration()))
        .isPresent();
  }

  private Optional<Work> next(Run run) {
    // A checkpoint waits for the fetch, which a stream of commands could otherwise never let end.
    boolean adopts =
        run.pendingClone().flatMap(Clone::admission).isPresent()
            && !run.keeping().awaitsRestoration();
    if (!run.isOn(node) || (!adopts && Keeper.next(run).isPresent())) {
      return Optional.empty();
    }
    Step step;
    if (adopts) {
      step = Step.ADOPT;
    } else if (run.workspace().isEmpty() && !run.hasEnded()) {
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
