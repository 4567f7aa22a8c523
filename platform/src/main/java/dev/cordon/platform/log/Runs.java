package dev.cordon.platform.log;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.store.Database;
import dev.cordon.platform.store.EventTable;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.Fold;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Predicate;

/**
 * The state of every run, kept by folding {@code cordon.runs}. Open runs are in memory, and a
 * closed one is folded again from its stored events when someone asks for it.
 */
public final class Runs {
  private static final int CLOSED_RUNS_KEPT = 128;

  /** Hears of each event on the log's own thread, so it must only hand over. */
  @FunctionalInterface
  public interface Watcher {
    void folded(RunEvent event, Outcome outcome);
  }

  private final Bus bus;
  private final Database database;
  private final EventTable table;
  private final History history;
  private final Codec codec;
  private final Signals signals;
  private final Progress progress;
  private final ClosedRuns summaries;
  private final Object folding = new Object();
  private final Map<RunId, Run> open = new ConcurrentHashMap<>();
  private final Map<RunId, Run> closed = new LinkedHashMap<>(16, 0.75f, true);
  private final List<Watcher> watchers = new CopyOnWriteArrayList<>();

  /** Held shared to fold an event, and alone to change the tables under the fold. */
  private final ReadWriteLock tables = new ReentrantReadWriteLock();

  /** Loads the open runs, and returns once it has folded all that the topic holds. */
  public Runs(Bus bus, Codec codec, Database database, Signals signals)
      throws IOException, InterruptedException {
    this.bus = bus;
    this.database = database;
    this.table = new EventTable(database);
    this.history = new History(table, codec);
    this.codec = codec;
    this.signals = signals;
    loadOpen();
    summaries = new ClosedRuns(bus, codec, database, folding, this::forget);
    summaries.catchUp();
    Map<Integer, Long> from = bus.resume(Topics.RUNS, database.offsets(Topics.RUNS));
    progress = new Progress(from);
    bus.follow(Topics.RUNS, from, this::receive);
    catchUp();
  }

  /** Waits until all that the topic holds now is folded. */
  public void catchUp() throws IOException, InterruptedException {
    progress.await(bus.ends(Topics.RUNS));
  }

  public History history() {
    return history;
  }

  /** Where each closed run is kept. One that is archived is known there alone. */
  public ClosedRuns closed() {
    return summaries;
  }

  /** The runs that are not closed. */
  public Collection<Run> open() {
    return Collections.unmodifiableCollection(open.values());
  }

  public Optional<Run> findOpen(RunId id) {
    return Optional.ofNullable(open.get(id));
  }

  public Optional<Run> find(RunId id) throws IOException {
    Run known = open.get(id);
    if (known == null) {
      synchronized (closed) {
        known = closed.get(id);
      }
    }
    if (known != null) {
      return Optional.of(known);
    }
    Optional<Run> stored = history.fold(id);
    stored.filter(Run::isClosed).ifPresent(this::remember);
    return stored;
  }

  /** Runs, newest first, that are older than {@code after}. */
  public List<Run> newest(Optional<RunState> state, Optional<Run> after, int limit)
      throws IOException {
    List<Run> runs = new ArrayList<>();
    for (String id : table.newest(state, after, limit)) {
      find(new RunId(id)).ifPresent(runs::add);
    }
    return runs;
  }

  /** Waits until a run that exists meets a condition, and returns it as it is then, met or not. */
  public Run await(RunId id, Duration timeout, Predicate<Run> condition)
      throws IOException, InterruptedException {
    Optional<Run> met = signals.await(id, timeout, () -> find(id).filter(condition));
    return met.isPresent() ? met.get() : find(id).orElseThrow();
  }

  /** Holds the fold while the tables are replaced, and then takes every run from the new ones. */
  public void reloadAfter(Database.Writes replacement) throws IOException {
    tables.writeLock().lock();
    try {
      synchronized (folding) {
        replacement.run();
        synchronized (closed) {
          closed.clear();
        }
        loadOpen();
      }
    } finally {
      tables.writeLock().unlock();
    }
  }

  public void watch(Watcher watcher) {
    watchers.add(watcher);
  }

  /** The event at a place in the topic once it has been folded, unless it was refused. */
  Optional<Entry> awaitEntry(Received received) throws IOException, InterruptedException {
    progress.await(Map.of(received.partition(), received.offset() + 1));
    return history.at(received);
  }

  private void loadOpen() throws IOException {
    Map<RunId, Run> stored = new HashMap<>();
    for (String id : table.openRuns()) {
      history.fold(new RunId(id)).ifPresent(run -> stored.put(run.id(), run));
    }
    open.putAll(stored);
    open.keySet().retainAll(stored.keySet());
  }

  private void receive(Received received) throws IOException {
    tables.readLock().lock();
    try {
      fold(received);
    } finally {
      tables.readLock().unlock();
    }
  }

  private void fold(Received received) throws IOException {
    RunEvent event = codec.decode(received.letter().value(), RunEvent.class);
    Outcome outcome;
    synchronized (folding) {
      outcome = store(received, event);
    }
    progress.passed(received);
    watchers.forEach(watcher -> watcher.folded(event, outcome));
    signals.ring(event.getRun());
  }

  private Outcome store(Received received, RunEvent event) throws IOException {
    Optional<Run> before =
        RunId.isValid(event.getRun()) ? find(new RunId(event.getRun())) : Optional.empty();
    Outcome outcome = Fold.apply(before, event);
    if (before.isEmpty()
        && outcome instanceof Outcome.Accepted
        && summaries.isArchived(new RunId(event.getRun()))) {
      outcome = new Outcome.Refused("the run is archived");
    }
    if (outcome instanceof Outcome.Accepted accepted) {
      Run run = accepted.run();
      RunState was = before.map(Run::state).orElse(RunState.unknown);
      database.advance(received, () -> table.add(was, run, received));
      if (run.isClosed()) {
        remember(run);
        open.remove(run.id());
      } else {
        open.put(run.id(), run);
      }
    } else {
      database.advance(received, () -> {});
    }
    return outcome;
  }

  private void forget(RunId id) {
    open.remove(id);
    synchronized (closed) {
      closed.remove(id);
    }
  }

  private void remember(Run run) {
    synchronized (closed) {
      closed.put(run.id(), run);
      if (closed.size() > CLOSED_RUNS_KEPT) {
        closed.remove(closed.keySet().iterator().next());
      }
    }
  }
}
