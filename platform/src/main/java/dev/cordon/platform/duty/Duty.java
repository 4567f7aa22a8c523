package dev.cordon.platform.duty;

import dev.cordon.platform.log.Proposer;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/**
 * What one service owes to runs.
 *
 * @param <W> a piece of work. Equal values are the same work, which is never done twice at once, so
 *     a value must not hold the time at which it was asked for.
 */
public interface Duty<W> {
  /**
   * The work that is still to be done for an open run. It is asked after each of the run's events
   * and several times a second, on the one thread of all duties, so it must be quick and have no
   * effect.
   */
  List<W> owed(Run run, Instant now);

  /**
   * Does one piece of work and proposes the event that shows it done. A crash can come at any
   * point, so it must be safe to repeat. A {@link RunFailure} fails the run; after any other
   * exception the work is tried again, for as long as it is owed.
   */
  void perform(Run run, W work, Proposer log) throws IOException, InterruptedException;
}
