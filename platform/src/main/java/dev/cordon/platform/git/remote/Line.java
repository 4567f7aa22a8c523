package dev.cordon.platform.git.remote;

import dev.cordon.platform.duty.Threads;
import dev.cordon.platform.git.Cancellation;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * A thread for talking to a server. A read from a silent socket cannot be interrupted, so a caller
 * who is cancelled walks away, and the thread ends by itself when the socket times out.
 */
public final class Line implements AutoCloseable {
  /** One exchange with the server. */
  @FunctionalInterface
  public interface Call<T> {
    T make() throws IOException;
  }

  private final ExecutorService thread = Executors.newSingleThreadExecutor(Threads.named("git"));
  private final Cancellation cancellation;
  private volatile boolean abandoned;

  public Line(Cancellation cancellation) {
    this.cancellation = cancellation;
  }

  /** What a call on the line should poll. Once it is set, it stays set. */
  public Cancellation abandoned() {
    return () -> abandoned;
  }

  /** Makes a call, and waits for it unless cancelled. */
  public <T> T call(Call<T> call) throws IOException {
    CountDownLatch done = new CountDownLatch(1);
    Future<T> answer = thread.submit(call::make);
    thread.execute(done::countDown);
    try {
      while (!cancellation.requested()) {
        if (done.await(50, TimeUnit.MILLISECONDS)) {
          return answer.get();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException failure) {
        throw failure;
      }
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e);
    }
    abandoned = true;
    throw new CancellationException("the work was cancelled");
  }

  /** Runs a last step after every call, without waiting for it. */
  void finish(Runnable last) {
    thread.execute(last);
    close();
  }

  @Override
  public void close() {
    thread.shutdown();
  }
}
