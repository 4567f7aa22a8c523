package dev.cordon.cli.client;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A bounded wait for something that can only be polled. Pauses start short and grow. */
public final class Patience {
  private static final long LONGEST_PAUSE = Duration.ofMillis(200).toNanos();

  private final long deadline;
  private long pause = Duration.ofMillis(10).toNanos();

  public Patience(Duration limit) {
    deadline = System.nanoTime() + limit.toNanos();
  }

  /** Pauses before the next try, or says that the time is up. */
  public boolean pause() {
    if (System.nanoTime() - deadline >= 0) {
      return false;
    }
    LockSupport.parkNanos(pause);
    pause = Math.min(LONGEST_PAUSE, pause + pause / 2);
    return true;
  }
}
