package dev.cordon.platform.store;

import java.sql.SQLException;
import java.util.List;

/**
 * What differs between the places that tables can be in. An engine has its tables to itself for as
 * long as it is open, and serves one caller at a time.
 */
interface Engine extends AutoCloseable {
  /** The version that the tables were made for, or 0. */
  int version() throws SQLException;

  /** Drops all, and runs statements that are written with SQLite's types. */
  void create(List<String> statements, int version) throws SQLException;

  void begin() throws SQLException;

  void update(String sql, Object... arguments) throws SQLException;

  void commit() throws SQLException;

  void rollBack() throws SQLException;

  <T> List<T> query(String sql, Cells.Reader<T> reader, Object... arguments) throws SQLException;

  /**
   * A condition that a column meets if it holds a parameter of lower-case ASCII letters and digits,
   * in either case. Other rows may meet it too.
   */
  String mayHold(String column);

  /** Opens a second set of tables beside these. */
  Engine draft() throws SQLException;

  /** Puts the draft, which is closed, in the place of these tables. */
  void adoptDraft() throws SQLException;

  /** Drops the draft, if there is one. It is closed. */
  void dropDraft() throws SQLException;

  @Override
  void close() throws SQLException;
}
