package dev.cordon.platform.retention;

import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A run's snapshots last while it is open or a fork has yet to take them, and then for a period,
 * unless the run has expired.
 */
public record SnapshotLife(Supplier<Collection<Run>> openRuns, Finder runs) {
  /** Finds any run, open or closed. */
  @FunctionalInterface
  public interface Finder {
    Optional<Run> find(RunId id) throws IOException;
  }

  /**
   * Whether they may go.
   *
   * @param written when they were last added to, which is all that is known of a run that this
   *     process has not read of
   * @param before the start of the period
   */
  public boolean isOver(RunId id, Instant written, Instant before) throws IOException {
    boolean awaited =
        openRuns.get().stream()
            .filter(run -> run.workspace().isEmpty())
            .flatMap(run -> run.accepted().getParent().stream())
            .anyMatch(parent -> parent.getRun().equals(id.value()));
    return !awaited
        && runs.find(id)
            .map(
                run ->
                    run.isClosed()
                        && (run.state() == RunState.expired || run.updatedAt().isBefore(before)))
            .orElse(written.isBefore(before));
  }
}
