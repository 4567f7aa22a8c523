package dev.cordon.workspace.checkout;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Runs jobs at once. It returns only when all have ended, so none outlives a clean-up. */
final class Together {
  /** Work that may fail. */
  @FunctionalInterface
  interface Job {
    void run() throws IOException;
  }

  private Together() {}

  static void run(List<Job> jobs) throws IOException {
    CompletableFuture<?>[] running =
        jobs.stream()
            .map(job -> CompletableFuture.runAsync(() -> run(job), Together::start))
            .toArray(CompletableFuture<?>[]::new);
    try {
      CompletableFuture.allOf(running).join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof UncheckedIOException failure) {
        throw requireNonNull(failure.getCause());
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  private static void run(Job job) {
    try {
      job.run();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void start(Runnable job) {
    Thread thread = new Thread(job, "checkout");
    thread.setDaemon(true);
    thread.start();
  }
}
