package dev.cordon.workspace.duty;

import dev.cordon.schemas.run.RunId;
import java.util.HashSet;
import java.util.Set;

/**
 * Lets one thread at a time at a run's folder, so that a removal waits for a cancelled checkout.
 */
final class Turns {
  /** A turn, which ends when it is closed. */
  interface Turn extends AutoCloseable {
    @Override
    void close();
  }

  private final Set<RunId> taken = new HashSet<>();

  synchronized Turn take(RunId id) throws InterruptedException {
    while (!taken.add(id)) {
      wait();
    }
    return () -> release(id);
  }

  private synchronized void release(RunId id) {
    taken.remove(id);
    notifyAll();
  }
}
