package dev.cordon.workspace.duty;

import dev.cordon.platform.duty.Threads;
import dev.cordon.platform.duty.Worker;
import java.io.IOException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks for folders that no run owns, at start and then now and again. */
public final class Sweeper implements Worker {
  private static final Logger LOG = LoggerFactory.getLogger(Sweeper.class);
  private static final int PERIOD_SECONDS = 10;

  private final WorkspaceDuty duty;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Threads.named("workspace-sweeper"));

  public Sweeper(WorkspaceDuty duty) {
    this.duty = duty;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // A sweep catches what it throws.
  public void start() {
    timer.scheduleWithFixedDelay(this::sweep, 0, PERIOD_SECONDS, TimeUnit.SECONDS);
  }

  @Override
  public void close() {
    Threads.stop(timer);
  }

  private void sweep() {
    try {
      duty.sweep();
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    } catch (IOException | RuntimeException e) {
      LOG.warn("Could not look for folders that no run owns", e);
    }
  }
}
