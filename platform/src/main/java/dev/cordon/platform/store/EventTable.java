package dev.cordon.platform.store;

import dev.cordon.platform.bus.Received;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The accepted events of every run, as the bytes that were on the topic. */
public final class EventTable {
  private static final String COLUMNS = "SELECT seq, was, state, value FROM events ";

  /** One accepted event, with its place in the run and the run's state before and after it. */
  @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
  public record Row(int seq, RunState was, RunState state, byte[] value) {}

  private final Database database;

  public EventTable(Database database) {
    this.database = database;
  }

  /** Stores the event that led to {@code run}. Before its first, a run's state is unknown. */
  public void add(RunState was, Run run, Received received) throws IOException {
    String state = run.state().name();
    if (was != run.state() || run.isClosed()) {
      database.update(
          "INSERT INTO runs VALUES (?, ?, ?, ?) ON CONFLICT (id)"
              + " DO UPDATE SET state = excluded.state, closed = excluded.closed",
          run.id().value(),
          run.createdAt().toEpochMilli(),
          state,
          run.isClosed() ? 1 : 0);
    }
    database.update(
        "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)",
        run.id().value(),
        run.events(),
        received.partition(),
        received.offset(),
        was.name(),
        state,
        Objects.requireNonNull(received.letter().value()));
    if (run.isClosed()) {
      Debt.note(database, run);
    }
  }

  public List<Row> after(String run, int seq, int limit) throws IOException {
    return database.query(
        COLUMNS + "WHERE run = ? AND seq > ? ORDER BY seq LIMIT ?",
        EventTable::row,
        run,
        seq,
        limit);
  }

  /** The event at a place in the topic, unless the fold refused it. */
  public Optional<Row> at(int partition, long offset) throws IOException {
    return database
        .query(COLUMNS + "WHERE part = ? AND place = ?", EventTable::row, partition, offset)
        .stream()
        .findFirst();
  }

  public List<String> openRuns() throws IOException {
    return database.query(
        "SELECT id FROM runs WHERE closed = 0 ORDER BY id", row -> row.getString(1));
  }

  /** Ids of runs, newest first, that are older than {@code after}. */
  public List<String> newest(Optional<RunState> state, Optional<Run> after, int limit)
      throws IOException {
    return database.query(
        "SELECT id FROM runs WHERE state "
            + (state.isPresent() ? "=" : "<>")
            + " ? AND (created, id) < (?, ?) ORDER BY created DESC, id DESC LIMIT ?",
        row -> row.getString(1),
        state.map(RunState::name).orElse(""),
        after.map(run -> run.createdAt().toEpochMilli()).orElse(Long.MAX_VALUE),
        after.map(run -> run.id().value()).orElse(""),
        limit);
  }

  private static Row row(Cells row) throws SQLException {
    return new Row(
        row.getInt(1),
        RunState.valueOf(row.getString(2)),
        RunState.valueOf(row.getString(3)),
        row.getBytes(4));
  }
}
