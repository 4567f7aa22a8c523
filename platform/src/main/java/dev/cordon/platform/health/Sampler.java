package dev.cordon.platform.health;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Asks a question that may hang, for any number of callers. At most one asking is under way, and an
 * answer is good for a moment, so neither a dead server nor a flood of probes piles up work.
 */
public final class Sampler<T> {
  private final String name;
  private final Callable<T> question;
  private final long freshNanos;
  private @Nullable FutureTask<T> last;
  private long askedAt;

  public Sampler(String name, Duration fresh, Callable<T> question) {
    this.name = name;
    this.question = question;
    this.freshNanos = fresh.toNanos();
  }

  public synchronized Future<T> ask() {
    if (last == null || (last.isDone() && System.nanoTime() - askedAt >= freshNanos)) {
      askedAt = System.nanoTime();
      last = new FutureTask<>(question);
      Thread thread = new Thread(last, "sample-" + name);
      thread.setDaemon(true);
      thread.start();
    }
    return last;
  }
}
