package dev.cordon.executor.channel;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** The threads that all sandboxes share, so that an idle one costs none. */
public final class Threads {
  /** For work that may block, such as a listener's. Its threads end when idle. */
  public static final Executor WORKERS = Executors.newCachedThreadPool(named("sandbox-worker"));

  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(1, named("sandbox-timer"));

  static {
    TIMER.setRemoveOnCancelPolicy(true);
  }

  private Threads() {}

  /** Runs the task on a worker after the delay, unless cancelled before. */
  public static Future<?> after(Duration delay, Runnable task) {
    return TIMER.schedule(
        () -> WORKERS.execute(task), TimeUnit.NANOSECONDS.convert(delay), TimeUnit.NANOSECONDS);
  }

  static ThreadFactory named(String name) {
    return task -> {
      Thread thread = new Thread(task, name);
      thread.setDaemon(true);
      return thread;
    };
  }
}
