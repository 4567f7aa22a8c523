package dev.cordon.platform.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;

/** The current row of an answer, which reads the same from every engine. Columns count from 1. */
record Cells(ResultSet row) {
  /** Makes a value of a row. */
  @FunctionalInterface
  interface Reader<T> {
    T read(Cells row) throws SQLException;
  }

  String getString(int column) throws SQLException {
    return new String(getBytes(column), UTF_8);
  }

  /** No column holds a null, but SQLite's driver gives one for no bytes. */
  byte[] getBytes(int column) throws SQLException {
    return Objects.requireNonNullElse(row.getBytes(column), new byte[0]);
  }

  int getInt(int column) throws SQLException {
    return row.getInt(column);
  }

  long getLong(int column) throws SQLException {
    return row.getLong(column);
  }
}
