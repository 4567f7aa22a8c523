package dev.cordon.workspace.keep;

import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.snapshot.DamagedSnapshot;
import dev.cordon.platform.snapshot.SnapshotStore;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.Keeping;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.workspace.disk.Removal;
import dev.cordon.workspace.snapshot.TooLarge;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
import org.apache.avro.specific.SpecificRecord;

/** The steps that keep a run's files. They come before the run's capture and its removal. */
public final class Keeper {
  /** What can be owed. */
  public enum Kind {
    FORK,
    SNAPSHOT,
    RESTORE,
    CHOOSE_TEMPLATE,
    SETTLE_TEMPLATE
  }

  /** A step, and which of its kind it is in the run. */
  public record Step(Kind kind, int number) {}

  private final NodeDisk disk;
  private final Snapshots snapshots;
  private final Handover handover;
  private final Templates templates;
  private final Function<RunId, Optional<Run>> openRuns;

  public Keeper(NodeDisk disk, SnapshotStore store, Function<RunId, Optional<Run>> openRuns) {
    this.snapshots = new Snapshots(disk, store, openRuns);
    this.templates = new Templates(disk, store);
    this.openRuns = openRuns;
    this.disk = disk;
    this.handover = new Handover(disk);
  }

  public static Optional<Step> next(Run run) {
    Keeping keeping = run.keeping();
    if (run.workspace().isEmpty()) {
      return run.accepted()
          .getParent()
          .filter(unused -> !run.hasEnded())
          .map(unused -> new Step(Kind.FORK, 0));
    }
    if (keeping.pendingTemplate().isPresent()) {
      if (run.hasEnded() ? run.awaitsCapture() : !run.holdsSandbox() && keeping.hasTemplate()) {
        return Optional.of(new Step(Kind.SETTLE_TEMPLATE, 0));
      }
      return keeping.template().isEmpty() && !run.hasEnded()
          ? Optional.of(new Step(Kind.CHOOSE_TEMPLATE, 0))
          : Optional.empty();
    }
    return keeping
        .dueSnapshot()
        .map(unused -> new Step(Kind.SNAPSHOT, keeping.snapshots().size() + 1))
        .or(
            () ->
                keeping
                    .dueRestoration()
                    .map(unused -> new Step(Kind.RESTORE, keeping.restorations() + 1)));
  }

  /** Frees the node of a run whose files are all in a snapshot. */
  public void vacate(RunId id) throws IOException {
    Removal.remove(disk.run(id));
  }

  /**
   * Does the step that {@link #next} gives, and returns the event that shows it done.
   *
   * @throws RunFailure {@code snapshot_lost}, {@code snapshot_stalled} or {@code
   *     template_too_large}
   */
  public SpecificRecord perform(Run run) throws IOException {
    Cancellation stopping = Thread.currentThread()::isInterrupted;
    Cancellation unwanted =
        new Unwanted(() -> openRuns.apply(run.id()), now -> now.state() != RunState.cancelled);
    try {
      return switch (next(run).orElseThrow().kind()) {
        case FORK -> {
          handover.fork(new RunId(run.accepted().getParent().orElseThrow().getRun()), run.id());
          yield snapshots.fork(run, unwanted);
        }
        case SNAPSHOT -> snapshots.take(run, unwanted);
        case RESTORE -> {
          handover.resume(run.id());
          yield snapshots.restore(run, stopping);
        }
        case CHOOSE_TEMPLATE -> templates.choose(run);
        case SETTLE_TEMPLATE -> templates.settle(run, stopping);
      };
    } catch (DamagedSnapshot e) {
      throw new RunFailure("snapshot_lost", String.valueOf(e.getMessage()), e);
    } catch (TooLarge e) {
      throw new RunFailure(
          "template_too_large", "After the template's set-up, " + e.getMessage(), e);
    }
  }
}
