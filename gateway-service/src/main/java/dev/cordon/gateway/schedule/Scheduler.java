package dev.cordon.gateway.schedule;

import dev.cordon.platform.duty.Ownership;
import dev.cordon.platform.duty.Threads;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.log.Freshness;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.avro.RunAssigned;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries out the {@link Placement}. One run's assignment changes the next one's, so one thread of
 * the leading replica makes them all, and reads each back before it goes on.
 */
public final class Scheduler implements Worker {
  private static final Logger LOG = LoggerFactory.getLogger(Scheduler.class);

  /** For what rings no bell: a change of quotas, or of the leader. */
  private static final Duration TICK = Duration.ofMillis(500);

  /** Bounds the cost of planning a long queue again after every event. */
  private static final Duration REST = Duration.ofMillis(20);

  private final RunQueue queue;
  private final Runs runs;
  private final Proposer log;
  private final Ownership ownership;
  private final Freshness freshness;
  private final Semaphore bell = new Semaphore(0);
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Threads.named("scheduler"));

  /** Whether the last plan had no run in it, so that only a run which joins the queue is news. */
  private volatile boolean idle;

  public Scheduler(
      RunQueue queue, Runs runs, Proposer log, Ownership ownership, Freshness freshness) {
    this.queue = queue;
    this.runs = runs;
    this.log = log;
    this.ownership = ownership;
    this.freshness = freshness;
  }

  @Override
  public void start() {
    runs.watch(
        (event, outcome) -> {
          if (outcome instanceof Outcome.Accepted accepted
              && (!idle || accepted.run().awaitsNode())) {
            poke();
          }
        });
    thread.execute(this::loop);
  }

  public void poke() {
    bell.release();
  }

  @Override
  public void close() {
    Threads.stop(thread);
  }

  private void loop() {
    try {
      while (!thread.isShutdown()) {
        try {
          place();
        } catch (IOException | RuntimeException e) {
          LOG.warn("Runs could not be assigned; trying again: {}", e.toString());
          Thread.sleep(TICK.toMillis());
        }
        if (bell.tryAcquire(TICK.toMillis(), TimeUnit.MILLISECONDS)) {
          bell.drainPermits();
        }
      }
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    }
  }

  private void place() throws IOException, InterruptedException {
    idle = false;
    Map<RunId, Placement.Step> first = ownership.leads() ? queue.plan() : Map.of();
    idle = first.isEmpty();
    if (idle) {
      return;
    }
    if (first.values().stream().allMatch(Placement.Wait.class::isInstance)) {
      Thread.sleep(REST.toMillis());
      return;
    }
    freshness.catchUp(); // The last leader's assignments, and any order to drain, come first.
    for (Map.Entry<RunId, Placement.Step> step : queue.plan().entrySet()) {
      Optional<Run> run = runs.findOpen(step.getKey()).filter(Run::awaitsNode);
      if (!ownership.leads() || run.isEmpty()) {
        return;
      }
      if (step.getValue() instanceof Placement.Assign assign) {
        log.propose(run.get(), new RunAssigned(assign.node()));
      } else if (step.getValue() instanceof Placement.Fail fail) {
        log.propose(run.get(), new RunFailed(fail.failure()));
      }
    }
  }
}
