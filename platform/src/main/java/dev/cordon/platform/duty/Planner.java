package dev.cordon.platform.duty;

import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The thread that asks a process's duties about a run: after each of its events, and several times
 * a second. They share it, so an event wakes one thread however many duties there are.
 */
final class Planner {
  private static final Duration TICK = Duration.ofMillis(250);

  /** How many runs a sweep asks about before what has happened meanwhile gets its turn. */
  private static final int SLICE = 16;

  private final Runs runs;
  private final List<Reconciler<?>> reconcilers = new CopyOnWriteArrayList<>();
  private final Set<RunId> changed = ConcurrentHashMap.newKeySet();
  private final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(1, Threads.named("planner"));
  private boolean sweeping;

  Planner(Runs runs) {
    this.runs = runs;
    // So the thread ends by itself once the last reconciler has left.
    thread.setKeepAliveTime(10, TimeUnit.SECONDS);
    thread.allowCoreThreadTimeOut(true);
    runs.watch(
        (event, outcome) -> {
          if (outcome instanceof Outcome.Accepted accepted) {
            poke(accepted.run().id());
          }
        });
  }

  void add(Reconciler<?> reconciler) {
    reconcilers.add(reconciler);
    execute(
        () -> {
          if (sweeping) {
            runs.open().forEach(run -> reconciler.plan(run.id()));
          } else {
            sweep();
          }
        });
  }

  void remove(Reconciler<?> reconciler) {
    reconcilers.remove(reconciler);
  }

  void execute(Runnable task) {
    thread.execute(task);
  }

  <T> T call(Callable<T> task) throws ExecutionException, InterruptedException {
    return thread.submit(task).get();
  }

  /** Events that come before the run's turn share it. */
  private void poke(RunId id) {
    if (!reconcilers.isEmpty() && changed.add(id)) {
      execute(
          () -> {
            changed.remove(id);
            plan(id);
          });
    }
  }

  private void sweep() {
    sweeping = !reconcilers.isEmpty();
    if (sweeping) {
      sweep(runs.open().iterator());
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A reconciler catches what its duty throws.
  private void sweep(Iterator<Run> rest) {
    try {
      for (int i = 0; i < SLICE && rest.hasNext(); i++) {
        plan(rest.next().id());
      }
    } finally {
      if (rest.hasNext()) {
        execute(() -> sweep(rest));
      } else {
        thread.schedule(() -> sweep(), TICK.toMillis(), TimeUnit.MILLISECONDS);
      }
    }
  }

  private void plan(RunId id) {
    reconcilers.forEach(reconciler -> reconciler.plan(id));
  }
}
