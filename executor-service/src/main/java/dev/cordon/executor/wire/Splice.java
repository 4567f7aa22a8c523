package dev.cordon.executor.wire;

import dev.cordon.platform.duty.Threads;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** Carries bytes both ways, with no time-out: a stream may be quiet for as long as it likes. */
public final class Splice {
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(Threads.named("splice"));

  private Splice() {}

  /** Returns once both directions have ended, or either has broken. Closes both sockets. */
  public static void join(
      StreamSocket inside, StreamSocket outside, AtomicLong sent, AtomicLong received) {
    try (inside;
        outside) {
      CompletableFuture<Void> upward =
          CompletableFuture.runAsync(() -> copy(inside, outside, sent), THREADS);
      copy(outside, inside, received);
      upward.join();
    }
  }

  private static void copy(StreamSocket from, StreamSocket to, AtomicLong count) {
    byte[] buffer = new byte[1 << 16];
    try {
      for (int size; (size = from.getInputStream().read(buffer)) >= 0; count.addAndGet(size)) {
        to.getOutputStream().write(buffer, 0, size);
      }
      to.shutdownOutput();
    } catch (IOException e) {
      from.close();
      to.close();
    }
  }
}
