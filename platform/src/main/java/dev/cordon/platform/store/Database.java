package dev.cordon.platform.store;

import dev.cordon.platform.bus.Received;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One process's tables, used by one caller at a time. Their SQL is what SQLite and PostgreSQL have
 * in common, and every answer of more than one row states its order.
 */
public final class Database implements AutoCloseable {
  /** Raised when a table changes. Tables of another version are emptied and filled again. */
  private static final int VERSION = 6;

  /** Each as its name and its columns. */
  private static final List<String> TABLES =
      List.of(
          "offsets (topic TEXT, part INTEGER, next INTEGER, PRIMARY KEY (topic, part))",
          "runs (id TEXT PRIMARY KEY, created INTEGER, state TEXT, closed INTEGER)",
          "events (run TEXT, seq INTEGER, part INTEGER, place INTEGER, was TEXT, state TEXT,"
              + " value BLOB, PRIMARY KEY (run, seq))",
          "closed (id TEXT PRIMARY KEY, value BLOB)",
          "debts (run TEXT, debt TEXT, created INTEGER, PRIMARY KEY (run, debt))",
          "evidence_index (seq INTEGER PRIMARY KEY, subject TEXT, envelope TEXT)",
          "cards (run TEXT PRIMARY KEY, value BLOB)",
          "facts (run TEXT, kind TEXT, place INTEGER, subject TEXT, detail TEXT, command TEXT,"
              + " event INTEGER, PRIMARY KEY (run, kind, place)) WITHOUT ROWID",
          "traces (run TEXT, command TEXT, sequence INTEGER, value BLOB,"
              + " PRIMARY KEY (run, command, sequence))",
          "traffic (run TEXT, sandbox INTEGER, sequence INTEGER, value BLOB,"
              + " PRIMARY KEY (run, sandbox, sequence))",
          "output (run TEXT, command TEXT, sequence INTEGER, stream TEXT, skipped INTEGER,"
              + " data BLOB, PRIMARY KEY (run, command, sequence))");

  private static final List<String> INDEXES =
      List.of(
          "open_runs ON runs (id) WHERE closed = 0",
          "entries_by_subject ON evidence_index (subject, seq)",
          "newest_runs ON runs (created, id)",
          "runs_by_state ON runs (state, created, id)",
          "events_by_place ON events (part, place)");

  /** PostgreSQL takes no key of over 2,700 bytes, and a character has up to three. */
  private static final int LONGEST_ID = 400;

  /** Writes that belong to one record of a topic. */
  @FunctionalInterface
  public interface Writes {
    void run() throws IOException;
  }

  @FunctionalInterface
  private interface Step {
    void run() throws SQLException;
  }

  @FunctionalInterface
  private interface Call<T> {
    T get() throws SQLException;
  }

  private final Engine engine;

  /** The offsets as this process knows them, whatever becomes of the tables. */
  private final Map<String, Map<Integer, Long>> reached = new HashMap<>();

  /** Opens tables in an SQLite file. */
  public Database(Path file) throws IOException {
    this(get(() -> new Sqlite(file)));
  }

  /**
   * Opens a process's tables in PostgreSQL.
   *
   * @param lost hears why, if they are found to be no longer the ones that this process wrote
   */
  public Database(Login login, String process, Consumer<String> lost) throws IOException {
    this(get(() -> Postgres.of(login, process, lost)));
  }

  private Database(Engine engine) throws IOException {
    this.engine = engine;
    try {
      if (get(engine::version) != VERSION) {
        empty();
      }
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  /** Opens empty tables beside these, to take their place or to be dropped. */
  public synchronized Database draft() throws IOException {
    dropDraft();
    return new Database(get(engine::draft));
  }

  /** Drops the draft, which is not open, if there is one. */
  public synchronized void dropDraft() throws IOException {
    run(engine::dropDraft);
  }

  /** Takes over the draft, once {@code last} has run with these tables at a standstill. */
  public synchronized void replaceWith(Database draft, Writes last) throws IOException {
    last.run();
    draft.close();
    run(engine::adoptDraft);
  }

  /** Drops every projection. */
  public synchronized void empty() throws IOException {
    reached.clear();
    List<String> statements = new ArrayList<>();
    TABLES.forEach(table -> statements.add("CREATE TABLE " + table));
    INDEXES.forEach(index -> statements.add("CREATE INDEX " + index));
    run(() -> engine.create(statements, VERSION));
  }

  /** For each partition of a topic, the offset to read next. */
  public synchronized Map<Integer, Long> offsets(String topic) throws IOException {
    return Map.copyOf(reached(topic));
  }

  private Map<Integer, Long> reached(String topic) throws IOException {
    Map<Integer, Long> known = reached.get(topic);
    if (known == null) {
      known = new HashMap<>(storedOffsets(topic));
      reached.put(topic, known);
    }
    return known;
  }

  private Map<Integer, Long> storedOffsets(String topic) throws IOException {
    return query(
            "SELECT part, next FROM offsets WHERE topic = ?",
            row -> Map.entry(row.getInt(1), row.getLong(2)),
            topic)
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** Makes a record's writes and moves past the record, or does neither. */
  public synchronized void advance(Received past, Writes writes) throws IOException {
    String topic = past.letter().topic();
    Map<Integer, Long> offsets = reached(topic);
    together(
        () -> {
          writes.run();
          update(
              "INSERT INTO offsets VALUES (?, ?, ?) ON CONFLICT (topic, part) DO UPDATE SET next = excluded.next",
              topic,
              past.partition(),
              past.offset() + 1);
        });
    offsets.put(past.partition(), past.offset() + 1);
  }

  /** Makes all of some writes, or none. */
  public synchronized void together(Writes writes) throws IOException {
    run(engine::begin);
    try {
      writes.run();
      run(engine::commit);
    } catch (IOException | RuntimeException e) {
      try {
        run(engine::rollBack);
      } catch (IOException rolledBackAlready) {
        e.addSuppressed(rolledBackAlready);
      }
      throw e;
    }
  }

  /** Drops a run, and its rows from every table that starts with the column {@code run}. */
  void forget(String run) throws IOException {
    update("DELETE FROM runs WHERE id = ?", run);
    for (String table : TABLES) {
      if (table.contains("(run TEXT")) {
        update("DELETE FROM " + table.substring(0, table.indexOf(' ')) + " WHERE run = ?", run);
      }
    }
  }

  /** Whether ids that a node has given can be part of a key. No real id is too long for that. */
  static boolean areIds(String... ids) {
    return Stream.of(ids).allMatch(id -> id.length() <= LONGEST_ID);
  }

  /** See {@link Engine#mayHold}. */
  String mayHold(String column) {
    return engine.mayHold(column);
  }

  /** Writes, as a part of {@link #together}. */
  synchronized void update(String sql, Object... arguments) throws IOException {
    run(() -> engine.update(sql, arguments));
  }

  synchronized <T> List<T> query(String sql, Cells.Reader<T> reader, Object... arguments)
      throws IOException {
    return get(() -> engine.query(sql, reader, arguments));
  }

  @Override
  public synchronized void close() throws IOException {
    run(engine::close);
  }

  private static void run(Step step) throws IOException {
    get(
        () -> {
          step.run();
          return true;
        });
  }

  private static <T> T get(Call<T> call) throws IOException {
    try {
      return call.get();
    } catch (SQLException e) {
      throw new IOException("the database failed: " + e.getMessage(), e);
    }
  }
}
