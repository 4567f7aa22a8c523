package dev.cordon.evidence.replay;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Hands items to another thread in order, and holds at most two batches of them. */
final class Batches<T> implements AutoCloseable {
  private static final int SIZE = 500;

  private final Consumer<T> taker;
  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private CompletableFuture<?> taken = CompletableFuture.completedFuture(null);
  private List<T> batch = new ArrayList<>(SIZE);

  Batches(Consumer<T> taker) {
    this.taker = taker;
  }

  void add(T item) {
    batch.add(item);
    if (batch.size() == SIZE) {
      handOver();
    }
  }

  /** Returns once every item has been taken, or throws what taking one threw. */
  @Override
  public void close() {
    try {
      handOver();
      taken.join();
    } finally {
      thread.shutdownNow();
    }
  }

  private void handOver() {
    taken.join();
    List<T> full = batch;
    taken = CompletableFuture.runAsync(() -> full.forEach(taker), thread);
    batch = new ArrayList<>(SIZE);
  }
}
