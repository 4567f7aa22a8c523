package dev.cordon.platform.store;

import dev.cordon.platform.bus.Received;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One SQLite file, used by one caller at a time. */
public final class Database implements AutoCloseable {
  /** Raised when a table changes. A file of another version is emptied and filled again. */
  private static final int VERSION = 4;

  private static final Map<String, String> TABLES =
      Map.of(
          "offsets",
          "(topic TEXT, part INTEGER, next INTEGER, PRIMARY KEY (topic, part))",
          "runs",
          "(id TEXT PRIMARY KEY, created INTEGER, state TEXT, closed INTEGER)",
          "events",
          "(run TEXT, seq INTEGER, part INTEGER, place INTEGER, was TEXT, state TEXT,"
              + " value BLOB, PRIMARY KEY (run, seq))",
          "closed",
          "(id TEXT PRIMARY KEY, value BLOB)",
          "evidence_index",
          "(seq INTEGER PRIMARY KEY, subject TEXT, envelope TEXT)",
          "cards",
          "(run TEXT PRIMARY KEY, value BLOB)",
          "facts",
          "(run TEXT, kind TEXT, subject TEXT, detail TEXT, command TEXT, event INTEGER,"
              + " PRIMARY KEY (run, kind, subject, detail)) WITHOUT ROWID",
          "traces",
          "(run TEXT, command TEXT, sequence INTEGER, value BLOB, PRIMARY KEY (run, command, sequence))",
          "traffic",
          "(run TEXT, sandbox INTEGER, sequence INTEGER, value BLOB, PRIMARY KEY (run, sandbox, sequence))",
          "output",
          "(run TEXT, command TEXT, sequence INTEGER, stream TEXT, skipped INTEGER, data BLOB,"
              + " PRIMARY KEY (run, command, sequence))");

  private static final List<String> INDEXES =
      List.of(
          "open_runs ON runs (id) WHERE closed = 0",
          "entries_by_subject ON evidence_index (subject, seq)",
          "newest_runs ON runs (created, id)",
          "runs_by_state ON runs (state, created, id)",
          "events_by_place ON events (part, place)");

  /** Reads the current row. */
  @FunctionalInterface
  interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Writes that belong to one record of a topic. */
  @FunctionalInterface
  public interface Writes {
    void run() throws IOException;
  }

  private final Path file;
  private final Map<String, PreparedStatement> statements = new HashMap<>();

  /** The offsets as this process knows them, whatever becomes of the file. */
  private final Map<String, Map<Integer, Long>> reached = new HashMap<>();

  private Connection connection;

  public Database(Path file) throws IOException {
    this.file = file;
    open();
  }

  /** Deletes a database that is not open. */
  public static void delete(Path file) throws IOException {
    for (String suffix : List.of("-wal", "-shm", "")) {
      Files.deleteIfExists(file.resolveSibling(file.getFileName() + suffix));
    }
  }

  /**
   * Takes over another database's file, once {@code last} has run with this one at a standstill.
   */
  public synchronized void replaceWith(Database other, Writes last) throws IOException {
    last.run();
    other.close();
    close();
    try {
      delete(file);
      Files.move(other.file, file);
    } finally {
      open();
    }
  }

  private void open() throws IOException {
    statements.clear();
    try {
      connection = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
    } catch (SQLException e) {
      throw new IOException("cannot open " + file + "; if it is damaged, delete it", e);
    }
    execute("PRAGMA journal_mode = WAL");
    // A power cut may take the last commits, with their offsets. Kafka gives them again.
    execute("PRAGMA synchronous = NORMAL");
    if (query("PRAGMA user_version", row -> row.getInt(1)).get(0) != VERSION) {
      empty();
    }
  }

  /** Drops every projection. */
  public synchronized void empty() throws IOException {
    reached.clear();
    execute("PRAGMA user_version = 0");
    for (Map.Entry<String, String> table : TABLES.entrySet()) {
      execute("DROP TABLE IF EXISTS " + table.getKey());
      execute("CREATE TABLE " + table.getKey() + " " + table.getValue());
    }
    for (String index : INDEXES) {
      execute("CREATE INDEX " + index);
    }
    execute("PRAGMA user_version = " + VERSION);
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
              "INSERT OR REPLACE INTO offsets VALUES (?, ?, ?)",
              topic,
              past.partition(),
              past.offset() + 1);
        });
    offsets.put(past.partition(), past.offset() + 1);
  }

  /** Makes all of some writes, or none. */
  public synchronized void together(Writes writes) throws IOException {
    update("BEGIN");
    try {
      writes.run();
      update("COMMIT");
    } catch (IOException | RuntimeException e) {
      try {
        execute("ROLLBACK");
      } catch (IOException rolledBackAlready) {
        e.addSuppressed(rolledBackAlready);
      }
      throw e;
    }
  }

  /** Drops a run, and its rows from every table that has a column named {@code run}. */
  void forget(String run) throws IOException {
    update("DELETE FROM runs WHERE id = ?", run);
    for (Map.Entry<String, String> table : TABLES.entrySet()) {
      if (table.getValue().matches(".*\\brun TEXT.*")) {
        update("DELETE FROM " + table.getKey() + " WHERE run = ?", run);
      }
    }
  }

  synchronized void update(String sql, Object... arguments) throws IOException {
    try {
      prepare(sql, arguments).executeUpdate();
    } catch (SQLException e) {
      throw failed(sql, e);
    }
  }

  synchronized <T> List<T> query(String sql, Row<T> reader, Object... arguments)
      throws IOException {
    try (ResultSet rows = prepare(sql, arguments).executeQuery()) {
      List<T> results = new ArrayList<>();
      while (rows.next()) {
        results.add(reader.read(rows));
      }
      return results;
    } catch (SQLException e) {
      throw failed(sql, e);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IOException("cannot close " + file, e);
    }
  }

  private PreparedStatement prepare(String sql, Object... arguments) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    for (int i = 0; i < arguments.length; i++) {
      statement.setObject(i + 1, arguments[i]);
    }
    return statement;
  }

  private synchronized void execute(String sql) throws IOException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw failed(sql, e);
    }
  }

  private IOException failed(String sql, SQLException cause) {
    statements.remove(sql); // The driver finalizes a statement that failed.
    return new IOException("the database failed: " + cause.getMessage(), cause);
  }
}
