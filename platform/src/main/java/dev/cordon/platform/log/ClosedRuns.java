package dev.cordon.platform.log;

import static java.util.Objects.requireNonNull;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.bus.Unreadable;
import dev.cordon.platform.store.ClosedTable;
import dev.cordon.platform.store.Database;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.ClosedRun;
import dev.cordon.schemas.avro.RunClosed;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where each closed run is kept, by reading {@code cordon.closed-runs}. A summary outlasts its
 * run's records on the logs, so an id is never free again.
 */
public final class ClosedRuns {
  private static final Logger LOG = LoggerFactory.getLogger(ClosedRuns.class);
  private static final int PAGE = 500;

  /** Takes summaries one at a time. */
  @FunctionalInterface
  public interface Visitor {
    void visit(ClosedRun summary) throws IOException, InterruptedException;
  }

  private final Bus bus;
  private final Codec codec;
  private final Database database;
  private final ClosedTable table;
  private final Progress progress;
  private final Object folding;
  private final Consumer<RunId> archived;

  /**
   * Starts to read the topic.
   *
   * @param folding held while a run leaves the tables, so that none of its events is stored
   *     meanwhile
   * @param archived hears of each run that has left them
   */
  ClosedRuns(Bus bus, Codec codec, Database database, Object folding, Consumer<RunId> archived)
      throws IOException {
    this.bus = bus;
    this.codec = codec;
    this.database = database;
    this.table = new ClosedTable(database);
    this.folding = folding;
    this.archived = archived;
    Map<Integer, Long> from = bus.resume(Topics.CLOSED_RUNS, database.offsets(Topics.CLOSED_RUNS));
    progress = new Progress(from);
    bus.follow(Topics.CLOSED_RUNS, from, this::store);
  }

  public Optional<ClosedRun> find(RunId id) throws IOException {
    Optional<byte[]> value = table.find(id.value());
    return value.isEmpty()
        ? Optional.empty()
        : Optional.of(codec.decode(value.get(), ClosedRun.class));
  }

  /** Whether a run is past the audit window, so that only its bundle tells of it. */
  public boolean isArchived(RunId id) throws IOException {
    return find(id).filter(ClosedRun::getArchived).isPresent();
  }

  /** The body of a run's last event. */
  public RunClosed closing(ClosedRun summary) throws IOException {
    return (RunClosed) codec.decode(AvroBytes.of(summary.getClosing()), RunEvent.class).getBody();
  }

  /** Visits every summary in the order of their ids, without holding them all. */
  public void forEach(Visitor visitor) throws IOException, InterruptedException {
    String last = "";
    for (List<byte[]> page = table.after(last, PAGE);
        !page.isEmpty();
        page = table.after(last, PAGE)) {
      for (byte[] value : page) {
        ClosedRun summary = codec.decode(value, ClosedRun.class);
        visitor.visit(summary);
        last = summary.getRun();
      }
    }
  }

  /** The closed runs that have no summary yet, oldest first. */
  public List<RunId> lacking() throws IOException {
    return table.lacking().stream().map(RunId::new).toList();
  }

  /** When the oldest run began that is open, or closed and not archived. */
  public Optional<Instant> oldestOnTheLogs() throws IOException {
    return table.oldestOnTheLogs();
  }

  /** Writes a summary, and returns once it has been read back. */
  public void put(ClosedRun summary) throws IOException, InterruptedException {
    bus.send(codec.letter(Topics.CLOSED_RUNS, summary.getRun(), summary));
    catchUp();
  }

  void catchUp() throws IOException, InterruptedException {
    progress.await(bus.ends(Topics.CLOSED_RUNS));
  }

  private void store(Received received) throws IOException {
    try {
      byte[] value = received.letter().value();
      ClosedRun summary = codec.decodeForeign(value, ClosedRun.class);
      if (!RunId.isValid(summary.getRun())) {
        throw new Unreadable("the run's id is not valid");
      }
      synchronized (folding) {
        // A slow replica may write what it read before, and an archived run never comes back.
        if (!summary.getArchived() && isArchived(new RunId(summary.getRun()))) {
          throw new Unreadable("the run is archived already");
        }
        database.advance(received, () -> table.put(summary, requireNonNull(value)));
        if (summary.getArchived()) {
          archived.accept(new RunId(summary.getRun()));
        }
      }
    } catch (Unreadable e) {
      LOG.warn("Passing over {}: {}", received.origin(), e.getMessage());
      database.advance(received, () -> {});
    }
    progress.passed(received);
  }
}
