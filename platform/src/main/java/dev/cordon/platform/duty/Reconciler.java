package dev.cordon.platform.duty;

import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.run.Outcome;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.platform.value.RunId;
import dev.cordon.schemas.avro.CaptureAbandoned;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.RunFailed;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps asking a duty what it owes, and has it done. One thread asks and keeps the books, always on
 * the newest state, so work whose event has been read back is never started again.
 */
public final class Reconciler<W> implements Worker {
  private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);
  private static final Duration TICK = Duration.ofMillis(250);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

  /** Work that is under way, or that was tried and must rest until {@code notBefore}. */
  private static final class Attempt {
    boolean underWay;
    int tries;
    Instant notBefore = Instant.MIN;
  }

  private final String name;
  private final Duty<W> duty;
  private final Runs runs;
  private final Proposer log;
  private final InstantSource clock;
  private final ScheduledExecutorService planner;
  private final ExecutorService workers;
  private final Map<RunId, Map<W, Attempt>> attempts = new HashMap<>();

  public Reconciler(String name, Duty<W> duty, Runs runs, Proposer log, InstantSource clock) {
    this.name = name;
    this.duty = duty;
    this.runs = runs;
    this.log = log;
    this.clock = clock;
    planner = Executors.newSingleThreadScheduledExecutor(Threads.named(name + "-planner"));
    workers = Executors.newCachedThreadPool(Threads.named(name));
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // A sweep catches what a duty throws.
  public void start() {
    runs.watch(
        (event, outcome) -> {
          if (outcome instanceof Outcome.Accepted accepted) {
            poke(accepted.run().id());
          }
        });
    planner.scheduleWithFixedDelay(this::sweep, 0, TICK.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Asks about a run now, because something outside the log has changed. */
  public void poke(RunId id) {
    later(() -> plan(id));
  }

  @Override
  public void close() {
    Threads.stop(planner);
    Threads.stop(workers);
  }

  private void sweep() {
    runs.open().forEach(run -> plan(run.id()));
  }

  private void plan(RunId id) {
    Optional<Run> run = runs.findOpen(id);
    Instant now = clock.instant();
    List<W> owed = run.map(open -> owed(open, now)).orElse(List.of());
    Map<W, Attempt> known = attempts.computeIfAbsent(id, unused -> new HashMap<>());
    known.entrySet().removeIf(old -> !old.getValue().underWay && !owed.contains(old.getKey()));
    for (W work : owed) {
      Attempt attempt = known.computeIfAbsent(work, unused -> new Attempt());
      if (!attempt.underWay && !now.isBefore(attempt.notBefore)) {
        attempt.underWay = true;
        workers.execute(() -> attempt(run.orElseThrow(), work, attempt));
      }
    }
    if (known.isEmpty()) {
      attempts.remove(id);
    }
  }

  private List<W> owed(Run run, Instant now) {
    try {
      return duty.owed(run, now);
    } catch (RuntimeException e) {
      LOG.error("{} cannot tell what it owes run {}", name, run.id(), e);
      return List.of();
    }
  }

  private void attempt(Run run, W work, Attempt attempt) {
    try {
      try {
        duty.perform(run, work, log);
      } catch (RunFailure failure) {
        fail(run.id(), failure);
      }
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    } catch (IOException | RuntimeException e) {
      if (!workers.isShutdown()) {
        LOG.warn(
            "{} will try {} again for run {}", name, work.getClass().getSimpleName(), run.id(), e);
      }
    } finally {
      later(() -> rest(run.id(), attempt));
    }
  }

  /** Work that is still owed after a try waits, longer each time, whether or not it threw. */
  private void rest(RunId id, Attempt attempt) {
    Duration pause = Duration.ofMillis(100L << Math.min(attempt.tries++, 10));
    attempt.underWay = false;
    attempt.notBefore =
        clock.instant().plus(pause.compareTo(LONGEST_PAUSE) < 0 ? pause : LONGEST_PAUSE);
    plan(id);
  }

  private void fail(RunId id, RunFailure thrown) throws IOException, InterruptedException {
    Optional<Run> run = runs.findOpen(id);
    if (run.isEmpty()) {
      return;
    }
    String message = String.valueOf(thrown.getMessage());
    Failure failure = new Failure(thrown.name(), Excerpt.of(message, 4000));
    if (!run.get().hasEnded()) {
      log.propose(run.get(), new RunFailed(failure));
    } else if (run.get().awaitsCapture() || run.get().awaitsRecording()) {
      log.propose(run.get(), new CaptureAbandoned(failure));
    }
  }

  private void later(Runnable task) {
    try {
      planner.execute(task);
    } catch (RejectedExecutionException stopped) {
      LOG.debug("{} has stopped; the next start asks again what is owed", name);
    }
  }
}
