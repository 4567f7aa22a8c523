package dev.cordon.platform.duty;

import dev.cordon.platform.log.Freshness;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.logging.RunTag;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.CaptureAbandoned;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps asking a duty what it owes, and has it done. The planner asks and keeps the books, always
 * on the newest state, so work whose event has been read back is never started again.
 */
public final class Reconciler<W> implements Worker {
  private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);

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
  private final Freshness freshness;
  private final Proposer log;
  private final InstantSource clock;
  private final Planner planner;
  private final ExecutorService workers;
  private final Map<RunId, Map<W, Attempt>> attempts = new HashMap<>();

  Reconciler(
      String name,
      Duty<W> duty,
      Runs runs,
      Planner planner,
      Freshness freshness,
      Proposer log,
      InstantSource clock) {
    this.name = name;
    this.duty = duty;
    this.runs = runs;
    this.freshness = freshness;
    this.log = log;
    this.clock = clock;
    this.planner = planner;
    workers = Executors.newCachedThreadPool(Threads.named(name));
  }

  @Override
  public void start() {
    planner.add(this);
  }

  @Override
  public void close() {
    planner.remove(this);
    Threads.stop(workers);
  }

  /** Starts what is owed and not under way. Only the planner's thread calls it. */
  void plan(RunId id) {
    Optional<Run> run = runs.findOpen(id);
    Instant now = clock.instant();
    List<W> owed = run.map(open -> owed(open, now)).orElse(List.of());
    if (owed.isEmpty() && !attempts.containsKey(id)) {
      return;
    }
    Map<W, Attempt> known = attempts.computeIfAbsent(id, unused -> new HashMap<>());
    known.entrySet().removeIf(old -> !old.getValue().underWay && !owed.contains(old.getKey()));
    for (W work : owed) {
      Attempt attempt = known.computeIfAbsent(work, unused -> new Attempt());
      if (!attempt.underWay && !now.isBefore(attempt.notBefore)) {
        attempt.underWay = true;
        begin(() -> attempt(run.orElseThrow(), work, attempt));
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
      RunTag.during(
          run.id(), () -> LOG.error("{} cannot tell what it owes run {}", name, run.id(), e));
      return List.of();
    }
  }

  private void attempt(Run run, W work, Attempt attempt) {
    RunTag.set(run.id());
    try {
      try {
        Optional<Run> current = confirmed(run, work);
        if (current.isPresent()) {
          duty.perform(current.get(), work, log);
        }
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
      planner.execute(() -> rest(run.id(), attempt));
    }
  }

  /**
   * The run, if the work is still owed once this process has caught up. Another replica may have
   * done it, or this one may be cut off from Kafka and know only the past.
   */
  private Optional<Run> confirmed(Run run, W work) throws IOException, InterruptedException {
    if (freshness.equals(Freshness.ALWAYS)) {
      return Optional.of(run);
    }
    freshness.catchUp();
    Callable<Optional<Run>> again =
        () -> runs.findOpen(run.id()).filter(now -> owed(now, clock.instant()).contains(work));
    try {
      return planner.call(again);
    } catch (ExecutionException e) {
      throw new IOException("cannot tell whether the work is still owed", e);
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
    Failure failure = thrown.toFailure();
    if (!run.get().hasEnded()) {
      log.propose(run.get(), new RunFailed(failure));
    } else if (run.get().awaitsCapture() || run.get().awaitsRecording()) {
      log.propose(run.get(), new CaptureAbandoned(failure));
    }
  }

  private void begin(Runnable attempt) {
    try {
      workers.execute(attempt);
    } catch (RejectedExecutionException stopped) {
      LOG.debug("{} has stopped; the next start asks again what is owed", name);
    }
  }
}
