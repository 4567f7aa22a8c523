package dev.cordon.evidence.search;

import dev.cordon.platform.duty.Threads;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.avro.RunClosed;
import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Fills the index as runs close, so that no question has to wait for that. */
public final class Indexer implements Worker {
  private static final Logger LOG = LoggerFactory.getLogger(Indexer.class);

  private final Index index;
  private final Semaphore due = new Semaphore(1);
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Threads.named("indexer"));

  public Indexer(Index index, Runs runs) {
    this.index = index;
    runs.watch(
        (event, outcome) -> {
          if (event.getBody() instanceof RunClosed) {
            due.release();
          }
        });
  }

  @Override
  public void start() {
    thread.execute(this::work);
  }

  @Override
  public void close() {
    Threads.stop(thread);
  }

  private void work() {
    try {
      while (true) {
        due.acquire();
        due.drainPermits();
        try {
          index.fill();
        } catch (IOException | RuntimeException e) {
          LOG.warn("Cannot index a closed run; a search will try again", e);
        }
      }
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    }
  }
}
