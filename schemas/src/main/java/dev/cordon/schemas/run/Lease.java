package dev.cordon.schemas.run;

import java.time.Instant;
import java.util.Optional;

/**
 * How long the program that drives a run has its sandbox.
 *
 * @param number how many times it was set or ended
 * @param endsAt none before it is set, and after a pause
 * @param pauses whether the run pauses at that time, and does not finish
 */
public record Lease(
    int number, int round, Optional<Instant> endsAt, boolean pauses, boolean hasEnded) {
  static final Lease NONE = new Lease(0, 1, Optional.empty(), false, false);

  public boolean isUpAt(Instant now) {
    return endsAt.filter(end -> !now.isBefore(end)).isPresent();
  }

  Lease open() {
    return new Lease(number, round, Optional.empty(), pauses, false);
  }
}
