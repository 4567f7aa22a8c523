package dev.cordon.review.outbox;

import dev.cordon.platform.duty.Threads;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.review.rest.Throttled;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/**
 * Does each job at least once, whichever replica is lost. Jobs are kept on Kafka: any replica adds
 * one, and the leader does them. One that fails is tried again, later each time, until it has
 * failed for longer than the outbox's patience.
 *
 * @param <W> a record that says what is to be done. It is stored as JSON, so it only gains fields.
 */
public final class Outbox<W> implements Worker {
  private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);
  private static final int MAX_JOBS = 50_000;
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(15);

  /** Does the work, which must be safe to repeat. */
  @FunctionalInterface
  public interface Handler<W> {
    /** Returns how long until the job is due again, or nothing once it is done. */
    Optional<Duration> handle(W work) throws IOException, InterruptedException;
  }

  /** A job that is not done. {@code problem} is why its last try failed. */
  public record Job<W>(String id, W work, Instant added, Instant due, Optional<String> problem) {}

  private record Stored(JsonNode work, Instant added, Optional<Failing> failing) {}

  private record Failing(Instant since, Instant due, String problem) {}

  private static final class Slot<W> {
    Job<W> job;
    boolean underWay;
    boolean hurried;
    int failures;
    Instant failingSince = Instant.MAX;

    Slot(Job<W> job) {
      this.job = job;
    }

    void reschedule(Instant due, Optional<String> problem) {
      job = new Job<>(job.id(), job.work(), job.added(), due, problem);
    }
  }

  private final String prefix;
  private final Replica replica;
  private final Class<W> type;
  private final Duration patience;
  private final InstantSource clock;
  private final Handler<W> handler;
  private final Map<String, Slot<W>> slots = new HashMap<>();
  private final ScheduledExecutorService timer;
  private final ExecutorService workers;
  private boolean started;

  /** Takes up the jobs that are stored under a name. None is tried before {@link #start}. */
  public Outbox(
      String name, Class<W> type, Duration patience, Replica replica, Handler<W> handler) {
    this.prefix = "outbox/" + name + "/";
    this.type = type;
    this.patience = patience;
    this.replica = replica;
    this.clock = replica.clock();
    this.handler = handler;
    timer = Executors.newSingleThreadScheduledExecutor(Threads.named("outbox-timer"));
    workers = Executors.newFixedThreadPool(4, Threads.named("outbox"));
    replica.state().watch(prefix, Stored.class, this::note);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // A sweep only hands over.
  public synchronized void start() {
    started = true;
    timer.scheduleWithFixedDelay(() -> sweep(workers::execute), 0, 250, TimeUnit.MILLISECONDS);
  }

  @Override
  public void close() {
    synchronized (this) {
      started = false;
    }
    Threads.stop(timer);
    Threads.stop(workers);
  }

  /** Returns once the job is on Kafka. It does nothing if a job of that id is waiting already. */
  public void add(String id, W work) throws IOException, InterruptedException {
    synchronized (this) {
      if (slots.containsKey(id)) {
        return;
      }
      if (slots.size() >= MAX_JOBS) {
        throw new IOException(prefix + " holds " + MAX_JOBS + " jobs, and takes no more");
      }
    }
    store(id, work, clock.instant(), Optional.empty());
  }

  /**
   * Makes some jobs due now at this replica, and says whether there are any. One under way is done
   * once more.
   */
  public synchronized boolean hurry(Predicate<W> which) {
    List<Slot<W>> found = slots.values().stream().filter(it -> which.test(it.job.work())).toList();
    found.forEach(slot -> slot.hurried = true);
    return !found.isEmpty();
  }

  /** The jobs that are not done, oldest first. */
  public synchronized List<Job<W>> jobs() {
    return slots.values().stream()
        .map(slot -> slot.job)
        .sorted(Comparator.<Job<W>, Instant>comparing(Job::added).thenComparing(Job::id))
        .toList();
  }

  /** Hands each job that is due to {@code executor}. */
  synchronized void sweep(Consumer<Runnable> executor) {
    if (!replica.ownership().leads()) {
      return;
    }
    Instant now = clock.instant();
    for (Slot<W> slot : List.copyOf(slots.values())) {
      if (!slot.underWay && (slot.hurried || !now.isBefore(slot.job.due()))) {
        slot.underWay = true;
        slot.hurried = false;
        Job<W> job = slot.job;
        executor.accept(() -> attempt(slot, job));
      }
    }
  }

  private void attempt(Slot<W> slot, Job<W> job) {
    try {
      replica.freshness().catchUp(); // The last leader may have done it.
      if (replica.ownership().leads() && isWaiting(slot)) {
        perform(slot, job);
      }
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    } catch (IOException | RuntimeException e) {
      LOG.warn("Cannot keep the books for {}; it will be tried again", job.id(), e);
    } finally {
      synchronized (this) {
        slot.underWay = false;
      }
    }
  }

  private void perform(Slot<W> slot, Job<W> job) throws IOException, InterruptedException {
    Optional<Duration> again;
    try {
      again = handler.handle(job.work());
    } catch (IOException | RuntimeException e) {
      failed(slot, job, e);
      return;
    }
    synchronized (this) {
      slot.failures = 0;
      slot.reschedule(clock.instant().plus(again.orElse(LONGEST_PAUSE)), Optional.empty());
    }
    if (again.isEmpty()) {
      replica.state().remove(prefix + job.id());
    } else if (job.problem().isPresent() && isWaiting(slot)) {
      store(job.id(), job.work(), job.added(), Optional.empty());
    }
  }

  private void failed(Slot<W> slot, Job<W> job, Exception e)
      throws IOException, InterruptedException {
    Instant now = clock.instant();
    Failing failing = backOff(slot, e, now);
    if (now.isBefore(failing.since().plus(patience))) {
      LOG.warn("Will try {} again at {}: {}", job.id(), failing.due(), failing.problem());
      if (isWaiting(slot)) {
        store(job.id(), job.work(), job.added(), Optional.of(failing));
      }
    } else {
      LOG.error("Gave up on {}, which has failed since {}", job.id(), failing.since(), e);
      replica.state().remove(prefix + job.id());
    }
  }

  private synchronized Failing backOff(Slot<W> slot, Exception e, Instant now) {
    Duration pause = Duration.ofSeconds(1L << Math.min(slot.failures++, 20));
    Instant due = now.plus(pause.compareTo(LONGEST_PAUSE) < 0 ? pause : LONGEST_PAUSE);
    Failing failing =
        new Failing(
            now.isBefore(slot.failingSince) ? now : slot.failingSince,
            e instanceof Throttled limit ? limit.until() : due,
            Excerpt.of(Objects.toString(e.getMessage(), e.toString()), 2000));
    slot.reschedule(failing.due(), Optional.of(failing.problem()));
    return failing;
  }

  private synchronized boolean isWaiting(Slot<W> slot) {
    return slot.equals(slots.get(slot.job.id()));
  }

  private void store(String id, W work, Instant added, Optional<Failing> failing)
      throws IOException, InterruptedException {
    replica.state().put(prefix + id, new Stored(Json.MAPPER.valueToTree(work), added, failing));
  }

  /**
   * A job that is new to this process is due at once, since a restart may have mended its fault.
   */
  private synchronized void note(String id, Optional<Stored> stored) {
    if (stored.isEmpty()) {
      slots.remove(id);
      return;
    }
    Optional<Failing> failing = stored.get().failing();
    Optional<String> problem = failing.map(Failing::problem);
    Slot<W> slot = slots.get(id);
    if (slot == null) {
      W work = Json.MAPPER.treeToValue(stored.get().work(), type);
      slot = new Slot<>(new Job<>(id, work, stored.get().added(), clock.instant(), problem));
      slots.put(id, slot);
    } else {
      slot.reschedule(failing.map(Failing::due).orElse(slot.job.due()), problem);
    }
    slot.failingSince = failing.map(Failing::since).orElse(Instant.MAX);
    if (started) {
      sweep(workers::execute);
    }
  }
}
