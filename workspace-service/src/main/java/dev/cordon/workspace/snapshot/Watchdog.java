package dev.cordon.workspace.snapshot;

import dev.cordon.platform.duty.Threads;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Gives up on work that hangs while it opens a name. A live sandbox can swap a file for a pipe
 * between the look and the open, and Java can neither open without blocking nor interrupt that.
 */
public final class Watchdog {
  private static final long POLL_MILLIS = 100;

  /** The work was left behind in an open that does not return. It stops if that ever does. */
  public static final class Stalled extends IOException {
    Stalled() {
      super("a file could not be opened in time; was it swapped for a pipe?");
    }
  }

  /** Work on files. */
  @FunctionalInterface
  public interface Work<T> {
    T get() throws IOException;
  }

  private final Duration patience;
  private volatile @Nullable Long openingSince;

  public Watchdog(Duration patience) {
    this.patience = patience;
  }

  /** Does the work on a thread of its own, which is interrupted when it is left behind. */
  public <T> T supervise(Work<T> work) throws IOException {
    FutureTask<T> task = new FutureTask<>(work::get);
    Threads.named("snapshot").newThread(task).start();
    try {
      while (true) {
        try {
          return task.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
          Long since = openingSince;
          if (since != null && System.nanoTime() - since > patience.toNanos()) {
            throw new Stalled();
          }
        }
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException unchecked) {
        throw unchecked;
      }
      throw e.getCause() instanceof IOException checked ? checked : new IOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("stopped during a snapshot");
    } finally {
      task.cancel(true);
    }
  }

  <T> T opening(Work<T> open) throws IOException {
    openingSince = System.nanoTime();
    try {
      return open.get();
    } finally {
      openingSince = null;
    }
  }
}
