package dev.cordon.cli.client;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A bounded wait for something that can only be polled. Pauses start short and grow. */
public final class Patience {
  private final long deadline;
  private final long longestPause;
  private long pause = Duration.ofMillis(10).toNanos();

  public Patience(Duration limit) {
    this(limit, Duration.ofMillis(200));
  }

  /** For what is cheap to look at. */
  Patience(Duration limit, Duration longestPause) {
    this.deadline = System.nanoTime() + limit.toNanos();
    this.longestPause = longestPause.toNanos();
  }

  /** Pauses before the next try, or says that the time is up. */
  public boolean pause() {
    if (System.nanoTime() - deadline >= 0) {
      return false;
    }
    LockSupport.parkNanos(pause);
    pause = Math.min(longestPause, pause + pause / 2);
    return true;
  }
}
