package dev.cordon.executor.node;

import dev.cordon.executor.sandbox.Sandbox;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One sandbox of one run in this process, from before it is announced until it is removed. */
public final class Session {
  /** Work that uses the sandbox, and that has reported all it did by the time it returns. */
  @FunctionalInterface
  public interface Use {
    void with(Sandbox sandbox) throws IOException, InterruptedException;
  }

  /** Makes the sandbox. */
  @FunctionalInterface
  interface Start {
    Sandbox start() throws IOException;
  }

  private final int epoch;
  private final int number;
  private final Object starting = new Object();
  private volatile @Nullable Sandbox sandbox;
  private final AtomicInteger signalsSent = new AtomicInteger();
  private boolean ending;
  private int users;

  Session(int epoch, int number) {
    this.epoch = epoch;
    this.number = number;
  }

  int epoch() {
    return epoch;
  }

  int number() {
    return number;
  }

  /** How many of the log's signals for this sandbox have been passed on. */
  AtomicInteger signalsSent() {
    return signalsSent;
  }

  /** Why the sandbox died by itself, if it has. */
  Optional<String> loss() {
    return Optional.ofNullable(sandbox).map(live -> live.lost().getNow(null));
  }

  /** Makes the sandbox, unless the session is ending already. */
  Optional<Sandbox> start(Start start) throws IOException {
    synchronized (starting) {
      if (!isEnding()) {
        sandbox = start.start();
      }
      return Optional.ofNullable(sandbox);
    }
  }

  /** Does the work, and says so, unless the session is ending. */
  public boolean use(Use use) throws IOException, InterruptedException {
    Sandbox live = sandbox;
    synchronized (this) {
      if (ending || live == null) {
        return false;
      }
      users++;
    }
    try {
      use.with(live);
      return true;
    } finally {
      synchronized (this) {
        users--;
        notifyAll();
      }
    }
  }

  /** Takes no new work from here on, and waits for the work under way. Says whether it is over. */
  private synchronized boolean quiesce(Duration patience) throws InterruptedException {
    ending = true;
    long deadline = System.nanoTime() + patience.toNanos();
    while (users > 0 && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    return users == 0;
  }

  /** Ends every process, and waits until each user has reported. */
  void close(Duration patience) throws IOException, InterruptedException {
    quiesce(Duration.ZERO);
    synchronized (starting) {
      Sandbox live = sandbox;
      if (live != null) {
        live.close();
      }
    }
    if (!quiesce(patience)) {
      throw new IOException("the ends of the sandbox's commands are not all reported yet");
    }
  }

  synchronized boolean isEnding() {
    return ending;
  }
}
