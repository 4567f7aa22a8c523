package dev.cordon.platform.log;

import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.pcollections.HashTreePSet;
import org.pcollections.PSet;

/** Wakes those who wait for something to happen to a run. */
public final class Signals {
  /** Looks for what is awaited. */
  @FunctionalInterface
  public interface Probe<T> {
    Optional<T> look() throws IOException, InterruptedException;
  }

  private final Map<String, PSet<Semaphore>> waiting = new ConcurrentHashMap<>();

  /** Looks again after each event or output of the run, until it finds or the time is up. */
  public <T> Optional<T> await(RunId run, Duration timeout, Probe<T> probe)
      throws IOException, InterruptedException {
    long deadline = System.nanoTime() + timeout.toNanos();
    Semaphore bell = new Semaphore(0);
    waiting.merge(run.value(), HashTreePSet.singleton(bell), PSet::plusAll);
    try {
      Optional<T> found = probe.look();
      while (found.isEmpty()
          && bell.tryAcquire(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
        bell.drainPermits();
        found = probe.look();
        if (deadline - System.nanoTime() <= 0) {
          break;
        }
      }
      return found;
    } finally {
      waiting.computeIfPresent(
          run.value(), (unused, bells) -> bells.size() == 1 ? null : bells.minus(bell));
    }
  }

  /** Has everyone who waits look again. */
  public void ringAll() {
    waiting.keySet().forEach(this::ring);
  }

  void ring(String run) {
    waiting.getOrDefault(run, HashTreePSet.empty()).forEach(Semaphore::release);
  }
}
