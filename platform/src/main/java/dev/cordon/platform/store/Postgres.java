package dev.cordon.platform.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.value.Digest;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tables in a schema of PostgreSQL.
 *
 * <p>Text is stored as its UTF-8 bytes. So it may hold a NUL, and it sorts as in SQLite whatever
 * the database's collation and encoding are.
 *
 * <p>The connection holds an advisory lock on the schema. The table {@code holder} says which
 * process wrote last and how many transactions it has made, so after a lost connection the process
 * knows whether the tables are still its own, and what the {@link Journal} must give again.
 */
final class Postgres implements Engine {
  private static final Logger LOG = LoggerFactory.getLogger(Postgres.class);

  /** Leaves room for a draft's suffix in the 63 bytes of a name. */
  private static final int LONGEST_SCHEMA = 58;

  private static final String LOCK_NOT_AVAILABLE = "55P03";

  @FunctionalInterface
  private interface Work<T> {
    T on(Session session) throws SQLException;
  }

  private final Login login;
  private final String schema;
  private final Consumer<String> lost;
  private final String holder = "cordon " + UUID.randomUUID();
  private final Journal journal = new Journal();
  private @Nullable Session session;
  private @Nullable String unusable;
  private boolean inTransaction;

  /**
   * Takes the schema, and makes it if it is missing.
   *
   * @param lost hears why, if the tables can never be used again
   */
  private Postgres(Login login, String schema, Consumer<String> lost) throws SQLException {
    this.login = login;
    this.schema = schema;
    this.lost = lost;
    Session first = connect();
    try {
      first.execute(
          "BEGIN; %s; INSERT INTO holder SELECT '', 0, 0 WHERE NOT EXISTS (SELECT FROM holder); %s"
              .formatted(making(), committing(true)));
    } catch (SQLException e) {
      first.close();
      throw e;
    }
    session = first;
  }

  static Postgres of(Login login, String process, Consumer<String> lost) throws SQLException {
    if (!process.matches("[\\w-]+")) {
      throw new IllegalArgumentException("a process's name has only letters, digits, _ and -");
    }
    String name = "cordon_" + process;
    if (name.length() > LONGEST_SCHEMA) {
      name = name.substring(0, LONGEST_SCHEMA - 17) + "." + Digest.of(name).hex().substring(0, 16);
    }
    return new Postgres(login, name, lost);
  }

  @Override
  public int version() throws SQLException {
    return query("SELECT version FROM holder", row -> row.getInt(1)).get(0);
  }

  @Override
  public void create(List<String> statements, int version) throws SQLException {
    begin();
    try {
      update("DROP SCHEMA \"" + schema + "\" CASCADE; " + making());
      for (String statement : statements) {
        update(
            statement
                .replace(" WITHOUT ROWID", "")
                .replaceAll("\\b(TEXT|BLOB)\\b", "bytea")
                .replaceAll("\\bINTEGER\\b", "bigint"));
      }
      update("INSERT INTO holder VALUES ('', 0, " + version + ")");
      commit();
    } finally {
      rollBack();
    }
  }

  @Override
  public void begin() throws SQLException {
    run(
        open -> {
          open.update("BEGIN");
          return true;
        });
    inTransaction = true;
  }

  @Override
  public void update(String sql, Object... arguments) throws SQLException {
    if (!inTransaction) {
      throw new IllegalStateException("a write belongs in a transaction");
    }
    Object[] values = bound(arguments);
    run(
        open -> {
          open.update(sql, values);
          return true;
        });
    journal.note(sql, values);
  }

  /**
   * It counts as made even if no answer comes, since the journal has it for the next connection.
   */
  @Override
  public void commit() throws SQLException {
    Session open = Objects.requireNonNull(session);
    inTransaction = false;
    journal.commit();
    try {
      boolean wait = journal.isFull();
      open.execute(committing(wait));
      if (wait) {
        journal.clear();
      }
    } catch (SQLException e) {
      LOG.warn("A commit will be made again: {}", e.getMessage());
      disconnect();
    }
  }

  @Override
  public void rollBack() {
    journal.rollBack();
    if (inTransaction && session != null) {
      try {
        session.update("ROLLBACK");
      } catch (SQLException e) {
        disconnect();
      }
    }
    inTransaction = false;
  }

  @Override
  public <T> List<T> query(String sql, Cells.Reader<T> reader, Object... arguments)
      throws SQLException {
    return run(open -> open.query(sql, reader, bound(arguments)));
  }

  @Override
  public String mayHold(String column) {
    return "strpos(lower(encode(" + column + ", 'escape') COLLATE \"C\"), encode(?, 'escape')) > 0";
  }

  @Override
  public Engine draft() throws SQLException {
    return new Postgres(login, draftName(), why -> {});
  }

  /** Both schemas have come equally far, so whichever a failure leaves in place will do. */
  @Override
  public void adoptDraft() throws SQLException {
    flush();
    try {
      Objects.requireNonNull(session)
          .execute(
              "BEGIN; DROP SCHEMA \"%s\" CASCADE; ALTER SCHEMA \"%s\" RENAME TO \"%s\"; %s"
                  .formatted(schema, draftName(), schema, committing(true)));
    } catch (SQLException e) {
      disconnect();
      throw e;
    }
  }

  @Override
  public void dropDraft() throws SQLException {
    execute("DROP SCHEMA IF EXISTS \"" + draftName() + "\" CASCADE");
  }

  /** Returns only once the server has all on its disk, which a draft depends on. */
  @Override
  public void close() throws SQLException {
    try {
      if (unusable == null) {
        flush();
      }
    } finally {
      unusable = "the tables are closed";
      disconnect();
    }
  }

  private void flush() throws SQLException {
    execute("BEGIN; " + committing(true));
    journal.clear();
  }

  private void execute(String sql) throws SQLException {
    run(
        open -> {
          open.execute(sql);
          return true;
        });
  }

  /** Outside a transaction, work that fails gets one more try on a new connection. */
  private <T> T run(Work<T> work) throws SQLException {
    if (inTransaction) {
      return work.on(Objects.requireNonNull(session));
    }
    if (session != null) {
      try {
        return work.on(session);
      } catch (SQLException e) {
        LOG.warn("Connecting to {} again: {}", login, e.getMessage());
        disconnect();
      }
    }
    session = reconnect();
    try {
      return work.on(session);
    } catch (SQLException e) {
      disconnect();
      throw e;
    }
  }

  private Session reconnect() throws SQLException {
    if (unusable != null) {
      throw new SQLException(unusable);
    }
    Session next = connect();
    try {
      long stored = storedTransactions(next);
      if (!journal.reaches(stored)) {
        unusable = "schema " + schema + " was dropped, restored or used by another process";
        lost.accept(unusable);
        throw new SQLException(unusable);
      }
      next.update("BEGIN");
      journal.replay(stored, next);
      next.execute(committing(true));
      journal.clear();
      return next;
    } catch (SQLException e) {
      next.close();
      throw e;
    }
  }

  /** How many of this process's transactions the tables hold, or -1 if they are not its own. */
  private long storedTransactions(Session open) throws SQLException {
    if (open.query("SELECT 1 WHERE to_regclass('holder') IS NOT NULL", row -> true).isEmpty()) {
      return -1;
    }
    return open
        .query("SELECT transactions FROM holder WHERE name = ?", row -> row.getLong(1), holder)
        .stream()
        .findFirst()
        .orElse(-1L);
  }

  private Session connect() throws SQLException {
    Session open = login.connect(holder);
    try {
      // The server may not have noticed that this process's last connection is dead.
      open.execute(
          """
          SELECT pg_terminate_backend(pid) FROM pg_stat_activity
            WHERE application_name = '%s' AND pid <> pg_backend_pid();
          SET lock_timeout = '1s'; SELECT pg_advisory_lock(%d); RESET lock_timeout;
          SET search_path = "%s"; SET synchronous_commit = off
          """
              .formatted(holder, ByteBuffer.wrap(Digest.of(schema).bytes()).getLong(), schema));
      return open;
    } catch (SQLException e) {
      open.close();
      throw LOCK_NOT_AVAILABLE.equals(e.getSQLState())
          ? new SQLException(
              "another process is using schema " + schema + "; give each its own cordon.process", e)
          : e;
    }
  }

  private void disconnect() {
    try {
      if (session != null) {
        session.close();
      }
    } catch (SQLException e) {
      LOG.debug("The connection had broken already", e);
    }
    session = null;
  }

  private String making() {
    return "CREATE SCHEMA IF NOT EXISTS \"%s\";".formatted(schema)
        + " CREATE TABLE IF NOT EXISTS holder (name text, transactions bigint, version bigint)";
  }

  private String committing(boolean waitForDisk) {
    return (waitForDisk ? "SET LOCAL synchronous_commit = on; " : "")
        + ("UPDATE holder SET name = '" + holder + "', transactions = " + journal.last())
        + "; COMMIT";
  }

  private String draftName() {
    return schema + ".new";
  }

  private static Object[] bound(Object... arguments) {
    return Stream.of(arguments)
        .map(value -> value instanceof String text ? text.getBytes(UTF_8) : value)
        .toArray();
  }
}
