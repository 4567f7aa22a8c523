package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.SnapshotTaken;
import java.time.Instant;
import java.util.Optional;

/**
 * A snapshot of a run's workspace, as the log has it.
 *
 * @param setUp whether the task's set-up had succeeded by then
 */
public record Snapshot(SnapshotTaken taken, Instant at, boolean setUp) {
  public int number() {
    return taken.getNumber();
  }

  /** None when it could not be taken. */
  public Optional<String> root() {
    return taken.getRoot();
  }
}
