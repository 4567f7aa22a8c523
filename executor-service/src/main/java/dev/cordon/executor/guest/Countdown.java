package dev.cordon.executor.guest;

import dev.cordon.executor.channel.Threads;
import java.time.Duration;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A time-out that stands still while any question holds it. */
final class Countdown {
  private final Duration time;
  private final Runnable onExpiry;
  private Duration used = Duration.ZERO;
  private long since;
  private int holds = 1;
  private boolean stopped;
  private @Nullable Future<?> timer;

  /** Starts held: the first {@link #release} sets it going. */
  Countdown(Duration time, Runnable onExpiry) {
    this.time = time;
    this.onExpiry = onExpiry;
  }

  synchronized void hold() {
    used = used();
    holds++;
    cancel();
  }

  synchronized void release() {
    if (--holds == 0) {
      since = System.nanoTime();
      timer = stopped ? null : Threads.after(time.minus(used), onExpiry);
    }
  }

  /** It never expires from now on, and goes on counting. */
  synchronized void stop() {
    stopped = true;
    cancel();
  }

  /** The time for which nothing has held it. */
  synchronized Duration used() {
    return holds > 0 ? used : used.plusNanos(System.nanoTime() - since);
  }

  private void cancel() {
    if (timer != null) {
      timer.cancel(false);
    }
  }
}
