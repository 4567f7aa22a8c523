package dev.cordon.platform.identity;

import dev.cordon.platform.duty.Threads;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets any number of requests wait for a reader to catch up with its topic, at the cost of one
 * question to the brokers at a time, with a pause after each. Times are {@link System#nanoTime}'s.
 */
final class CatchUps implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(CatchUps.class);
  private static final Duration PAUSE = Duration.ofMillis(20);
  private static final int MAX_WAITING = 256;

  /** Returns once all that the topic held at the call has been read. */
  @FunctionalInterface
  interface CatchUp {
    void run() throws IOException, InterruptedException;
  }

  private final CatchUp catchUp;
  private final Duration patience;
  private final Thread thread = Threads.named("identities").newThread(this::work);

  /** All that was written before this moment has been read. */
  private volatile long confirmed = System.nanoTime() - Duration.ofDays(1).toNanos();

  private long wanted = confirmed;
  private int waiting;

  CatchUps(CatchUp catchUp, Duration patience) {
    this.catchUp = catchUp;
    this.patience = patience;
    thread.start();
  }

  /** Returns once all that was written more than {@code age} ago has been read. */
  void require(Duration age) throws IOException {
    long moment = System.nanoTime() - age.toNanos();
    if (confirmed - moment < 0) {
      await(moment);
    }
  }

  @Override
  public void close() {
    thread.interrupt();
  }

  private synchronized void await(long moment) throws IOException {
    if (waiting >= MAX_WAITING) {
      throw new IOException("too many requests are waiting for their tokens to be looked up");
    }
    long deadline = System.nanoTime() + patience.toNanos();
    if (moment - wanted > 0) {
      wanted = moment;
      notifyAll();
    }
    waiting++;
    try {
      while (confirmed - moment < 0) {
        long left = deadline - System.nanoTime();
        if (left <= 0) {
          throw new IOException("Kafka does not answer, so tokens cannot be checked");
        }
        TimeUnit.NANOSECONDS.timedWait(this, left);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while checking a token");
    } finally {
      waiting--;
    }
  }

  private void work() {
    try {
      while (true) {
        awaitDemand();
        long start = System.nanoTime();
        try {
          catchUp.run();
          confirm(start);
          Thread.sleep(PAUSE.toMillis());
        } catch (IOException | RuntimeException e) {
          LOG.warn("Cannot catch up with the tokens: {}", e.getMessage());
          TimeUnit.SECONDS.sleep(1);
        }
      }
    } catch (InterruptedException closed) {
      LOG.debug("Closed");
    }
  }

  private synchronized void awaitDemand() throws InterruptedException {
    while (wanted - confirmed <= 0) {
      wait();
    }
  }

  private synchronized void confirm(long moment) {
    confirmed = moment;
    notifyAll();
  }
}
