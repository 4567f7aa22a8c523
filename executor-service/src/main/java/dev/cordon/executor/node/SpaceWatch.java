package dev.cordon.executor.node;

import dev.cordon.platform.disk.DiskFull;
import dev.cordon.platform.disk.Space;
import dev.cordon.platform.duty.Threads;
import dev.cordon.platform.duty.Worker;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Has running commands ended before their files or their output fill the disk. */
public final class SpaceWatch implements Worker {
  private static final Logger LOG = LoggerFactory.getLogger(SpaceWatch.class);

  /** It looks again before a writer this fast could have used up what is free. */
  private static final long BYTES_PER_MS = 8_000_000;

  private static final long LEAST_PAUSE_MS = 10;
  private static final long LONGEST_PAUSE_MS = 1000;

  private final Space space;
  private final Consumer<String> killAll;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Threads.named("space-watch"));

  /**
   * @param killAll takes the reason, and is called again for as long as it holds
   */
  public SpaceWatch(Space space, Consumer<String> killAll) {
    this.space = space;
    this.killAll = killAll;
  }

  @Override
  public void start() {
    timer.execute(this::look);
  }

  @Override
  public void close() {
    Threads.stop(timer);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A look throws only once the timer has stopped.
  private void look() {
    try {
      space.requireForRunningCommands();
    } catch (DiskFull full) {
      try {
        killAll.accept(String.valueOf(full.getMessage()));
      } catch (RuntimeException e) {
        LOG.warn("Could not end the commands that may fill the disk", e);
      }
    }
    long pause = Math.max(LEAST_PAUSE_MS, Math.min(LONGEST_PAUSE_MS, space.free() / BYTES_PER_MS));
    timer.schedule(this::look, pause, TimeUnit.MILLISECONDS);
  }
}
