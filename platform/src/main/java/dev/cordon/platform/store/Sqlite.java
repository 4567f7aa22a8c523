package dev.cordon.platform.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;

/** Tables in a file. */
final class Sqlite implements Engine {
  private static final String DRAFT = ".new";
  private static final String LOCK = ".lock";

  private final Path file;
  private final FileChannel lock;
  private Session session;

  Sqlite(Path file) throws SQLException {
    this.file = file;
    lock = lock(file);
    try {
      session = open(file);
    } catch (SQLException e) {
      release(lock);
      throw e;
    }
  }

  @Override
  public int version() throws SQLException {
    return session.query("PRAGMA user_version", row -> row.getInt(1)).get(0);
  }

  @Override
  public void create(List<String> statements, int version) throws SQLException {
    session.execute("PRAGMA user_version = 0");
    for (String table :
        session.query(
            "SELECT name FROM sqlite_schema WHERE type = 'table'", row -> row.getString(1))) {
      session.execute("DROP TABLE " + table);
    }
    for (String statement : statements) {
      session.execute(statement);
    }
    session.execute("PRAGMA user_version = " + version);
  }

  @Override
  public void begin() throws SQLException {
    session.update("BEGIN");
  }

  @Override
  public void update(String sql, Object... arguments) throws SQLException {
    session.update(sql, arguments);
  }

  @Override
  public void commit() throws SQLException {
    session.update("COMMIT");
  }

  @Override
  public void rollBack() throws SQLException {
    session.execute("ROLLBACK");
  }

  @Override
  public <T> List<T> query(String sql, Cells.Reader<T> reader, Object... arguments)
      throws SQLException {
    return session.query(sql, reader, arguments);
  }

  @Override
  public String mayHold(String column) {
    return "instr(lower(" + column + "), ?) > 0";
  }

  @Override
  public Engine draft() throws SQLException {
    return new Sqlite(beside(file, DRAFT));
  }

  @Override
  public void adoptDraft() throws SQLException {
    session.close();
    try {
      delete(file);
      Files.move(beside(file, DRAFT), file);
    } catch (IOException e) {
      throw new SQLException("cannot replace " + file, e);
    } finally {
      session = open(file);
    }
  }

  @Override
  public void dropDraft() throws SQLException {
    try {
      delete(beside(file, DRAFT));
      Files.deleteIfExists(beside(file, DRAFT + LOCK));
    } catch (IOException e) {
      throw new SQLException("cannot delete " + beside(file, DRAFT), e);
    }
  }

  @Override
  public void close() throws SQLException {
    try {
      session.close();
    } finally {
      release(lock);
    }
  }

  private static Session open(Path file) throws SQLException {
    Properties settings = new Properties();
    // Otherwise the driver follows every INSERT with a query for the row's id, which nothing reads.
    settings.setProperty("jdbc.get_generated_keys", "false");
    try {
      Session session =
          new Session(DriverManager.getConnection("jdbc:sqlite:" + file.toUri(), settings));
      session.execute("PRAGMA journal_mode = WAL");
      // A power cut may take the last commits, with their offsets. Kafka gives them again.
      session.execute("PRAGMA synchronous = NORMAL");
      return session;
    } catch (SQLException e) {
      throw new SQLException("cannot open " + file + "; if it is damaged, delete it", e);
    }
  }

  private static FileChannel lock(Path file) throws SQLException {
    try {
      FileChannel lock =
          FileChannel.open(beside(file, LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (isFree(lock)) {
        return lock;
      }
      lock.close();
    } catch (IOException e) {
      throw new SQLException("cannot lock " + file + ": " + e, e);
    }
    throw new SQLException(
        "another process is using " + file + "; give each its own cordon.process");
  }

  private static boolean isFree(FileChannel lock) throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException heldHere) {
      return false;
    }
  }

  private static void release(FileChannel lock) throws SQLException {
    try {
      lock.close();
    } catch (IOException e) {
      throw new SQLException("cannot unlock the tables", e);
    }
  }

  private static void delete(Path file) throws IOException {
    for (String suffix : List.of("-wal", "-shm", "")) {
      Files.deleteIfExists(beside(file, suffix));
    }
  }

  private static Path beside(Path file, String suffix) {
    return file.resolveSibling(file.getFileName() + suffix);
  }
}
