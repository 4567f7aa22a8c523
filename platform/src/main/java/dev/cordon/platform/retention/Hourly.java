package dev.cordon.platform.retention;

import dev.cordon.platform.duty.Threads;
import dev.cordon.platform.duty.Worker;
import java.io.IOException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reclaims space a minute after the start, and then once an hour. */
public final class Hourly implements Worker {
  private static final Logger LOG = LoggerFactory.getLogger(Hourly.class);

  /** One pass. */
  @FunctionalInterface
  public interface Pass {
    void run() throws IOException, InterruptedException;
  }

  private final Pass pass;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Threads.named("retention"));

  public Hourly(Pass pass) {
    this.pass = pass;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // An attempt catches what it throws.
  public void start() {
    timer.scheduleWithFixedDelay(this::attempt, 1, 60, TimeUnit.MINUTES);
  }

  @Override
  public void close() {
    Threads.stop(timer);
  }

  private void attempt() {
    try {
      pass.run();
    } catch (IOException | RuntimeException e) {
      LOG.warn("Could not reclaim space; the next try is in an hour", e);
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    }
  }
}
