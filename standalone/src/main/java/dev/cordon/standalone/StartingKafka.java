package dev.cordon.standalone;

import dev.cordon.standalone.home.Ports;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;

/** Starts and sets up {@link LocalKafka} on another thread, while Spring reads its classes. */
final class StartingKafka implements Closeable {
  private static final Executor BESIDE = work -> new Thread(work, "start-kafka").start();

  private final CompletableFuture<LocalKafka> started;
  private volatile CompletableFuture<LocalKafka> latest;

  /** No port may be zero, since the services are told them at once. */
  StartingKafka(Path home, Ports ports) {
    started =
        CompletableFuture.supplyAsync(
            () -> {
              try {
                return new LocalKafka(home, ports.kafka(), ports.registry());
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            },
            BESIDE);
    latest = started;
  }

  /** Has {@link LocalKafka#setUp} follow the start. */
  void thenSetUp(Collection<String> nodes, int partitions) {
    latest =
        started.thenApplyAsync(
            kafka -> {
              try {
                kafka.setUp(nodes, partitions);
                return kafka;
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            },
            BESIDE);
  }

  /** Waits for all that was asked for, and throws what went wrong with it. */
  LocalKafka await() {
    try {
      return latest.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** Lets what is under way finish first. */
  @Override
  public void close() {
    latest.exceptionally(failure -> null).join();
    if (!started.isCompletedExceptionally()) {
      started.join().close();
    }
  }
}
