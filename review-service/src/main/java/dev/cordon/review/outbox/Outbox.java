package dev.cordon.review.outbox;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.duty.Threads;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.value.Digest;
import dev.cordon.review.rest.Throttled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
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
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Does each job at least once, across restarts. One that fails is tried again, later each time,
 * until it has failed for longer than the outbox's patience.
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

  private final Path folder;
  private final Class<W> type;
  private final Duration patience;
  private final InstantSource clock;
  private final Handler<W> handler;
  private final Map<String, Slot<W>> slots = new HashMap<>();
  private final ScheduledExecutorService timer;
  private final ExecutorService workers;
  private boolean started;

  /** Takes up the jobs that are in the folder. None is tried before {@link #start}. */
  public Outbox(
      Path folder, Class<W> type, Duration patience, InstantSource clock, Handler<W> handler)
      throws IOException {
    this.folder = Disk.privateFolder(folder.resolve("v1"));
    this.type = type;
    this.patience = patience;
    this.clock = clock;
    this.handler = handler;
    timer = Executors.newSingleThreadScheduledExecutor(Threads.named("outbox-timer"));
    workers = Executors.newFixedThreadPool(4, Threads.named("outbox"));
    try (Stream<Path> files = Files.list(this.folder)) {
      for (Path file : files.filter(it -> it.toString().endsWith(".json")).toList()) {
        load(file);
      }
    }
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // A sweep only hands over.
  public synchronized void start() {
    started = true;
    timer.scheduleWithFixedDelay(() -> sweep(workers::execute), 0, 250, TimeUnit.MILLISECONDS);
  }

  @Override
  public void close() {
    Threads.stop(timer);
    Threads.stop(workers);
  }

  /** Returns once the job is on disk. It does nothing if a job of that id is waiting already. */
  public synchronized void add(String id, W work) throws IOException {
    if (slots.containsKey(id)) {
      return;
    }
    if (slots.size() >= MAX_JOBS) {
      throw new IOException(folder + " holds " + MAX_JOBS + " jobs, and takes no more");
    }
    Instant now = clock.instant();
    Disk.write(fileOf(id), Json.bytes(Map.of("id", id, "added", now, "work", work)));
    slots.put(id, new Slot<>(new Job<>(id, work, now, now, Optional.empty())));
    if (started && !workers.isShutdown()) {
      sweep(workers::execute);
    }
  }

  private synchronized void remove(String id) throws IOException {
    Files.deleteIfExists(fileOf(id));
    slots.remove(id);
  }

  /** Makes some jobs due now, and says whether there are any. One under way is done once more. */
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
      succeeded(slot, handler.handle(job.work()));
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    } catch (IOException | RuntimeException e) {
      failed(slot, e);
    }
  }

  private synchronized void succeeded(Slot<W> slot, Optional<Duration> again) throws IOException {
    if (again.isEmpty()) {
      remove(slot.job.id());
      return;
    }
    slot.underWay = false;
    slot.failures = 0;
    slot.failingSince = Instant.MAX;
    slot.reschedule(clock.instant().plus(again.get()), Optional.empty());
  }

  private synchronized void failed(Slot<W> slot, Exception e) {
    Instant now = clock.instant();
    String problem = Objects.toString(e.getMessage(), e.toString());
    Duration pause = Duration.ofSeconds(1L << Math.min(slot.failures++, 20));
    Instant due = now.plus(pause.compareTo(LONGEST_PAUSE) < 0 ? pause : LONGEST_PAUSE);
    slot.underWay = false;
    slot.failingSince = now.isBefore(slot.failingSince) ? now : slot.failingSince;
    slot.reschedule(e instanceof Throttled limit ? limit.until() : due, Optional.of(problem));
    if (now.isBefore(slot.failingSince.plus(patience))) {
      LOG.warn("Will try {} again at {}: {}", slot.job.id(), slot.job.due(), problem);
      return;
    }
    LOG.error("Gave up on {}, which has failed since {}", slot.job.id(), slot.failingSince, e);
    try {
      remove(slot.job.id());
    } catch (IOException stuck) {
      LOG.error("Could not remove {}", slot.job.id(), stuck);
    }
  }

  private void load(Path file) throws IOException {
    try {
      JsonNode stored = Json.MAPPER.readTree(Files.readAllBytes(file));
      String id = stored.required("id").asString();
      W work = Json.MAPPER.treeToValue(stored.required("work"), type);
      Instant added = Instant.parse(stored.required("added").asString());
      slots.put(id, new Slot<>(new Job<>(id, work, added, clock.instant(), Optional.empty())));
    } catch (JacksonException | DateTimeException e) {
      LOG.error("{} is damaged, and was passed over", file, e);
    }
  }

  private Path fileOf(String id) {
    return folder.resolve(Digest.of(id).hex() + ".json");
  }
}
