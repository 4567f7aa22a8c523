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

/** Fills the search tables as runs close, so that no question has to wait for that. */
public final class Prefiller implements Worker {
  private static final Logger LOG = LoggerFactory.getLogger(Prefiller.class);

  private final Search search;
  private final Semaphore due = new Semaphore(1);
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Threads.named("search-prefiller"));

  public Prefiller(Search search, Runs runs) {
    this.search = search;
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
          search.fill();
        } catch (IOException | RuntimeException e) {
          LOG.warn("Cannot store what a closed run did; a search will try again", e);
        }
      }
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    }
  }
}
