package dev.cordon.platform.log;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Catches up for many callers at once, one round at a time. A caller never joins the round that is
 * under way, which may have asked for the log's end before the write that the caller must see.
 */
public final class Rounds implements Freshness, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Rounds.class);
  private static final String BEHIND =
      "this process cannot catch up with Kafka, and does not act on what may be out of date";

  private final Freshness round;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          task -> {
            Thread daemon = new Thread(task, "catch-up");
            daemon.setDaemon(true);
            return daemon;
          });
  private @Nullable CompletableFuture<Void> next;
  private boolean behind;

  public Rounds(Freshness round) {
    this.round = round;
  }

  @Override
  public void catchUp(Duration patience) throws IOException, InterruptedException {
    try {
      nextRound().get(patience.toNanos(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException | TimeoutException | RejectedExecutionException e) {
      throw new IOException(BEHIND, e);
    }
  }

  @Override
  public void close() {
    thread.shutdownNow();
    synchronized (this) {
      if (next != null) {
        next.completeExceptionally(new IOException("stopping"));
      }
    }
  }

  private synchronized CompletableFuture<Void> nextRound() {
    if (next == null) {
      CompletableFuture<Void> done = new CompletableFuture<>();
      thread.execute(() -> run(done));
      next = done;
    }
    return next;
  }

  private void run(CompletableFuture<Void> done) {
    synchronized (this) {
      next = null;
    }
    try {
      round.catchUp();
      if (behind) {
        LOG.info("Caught up with Kafka again");
      }
      behind = false;
      done.complete(null);
    } catch (IOException | InterruptedException | RuntimeException e) {
      if (!behind && !thread.isShutdown()) {
        LOG.warn("Cannot catch up with Kafka; nothing is done or answered until then", e);
      }
      behind = true;
      done.completeExceptionally(e);
    }
  }
}
