package dev.cordon.executor.guest;

import dev.cordon.executor.channel.Threads;
import java.time.Duration;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A time-out that stands still while anything holds it. */
final class Countdown {
  private final Runnable onExpiry;
  private Duration left;
  private long since;
  private int holds = 1;
  private @Nullable Future<?> timer;

  /** Starts held: the first {@link #release} sets it going. */
  Countdown(Duration time, Runnable onExpiry) {
    left = time;
    this.onExpiry = onExpiry;
  }

  synchronized void hold() {
    if (holds++ == 0 && timer != null) {
      timer.cancel(false);
      left = left.minusNanos(System.nanoTime() - since);
    }
  }

  synchronized void release() {
    if (--holds == 0) {
      since = System.nanoTime();
      timer = Threads.after(left, onExpiry);
    }
  }
}
