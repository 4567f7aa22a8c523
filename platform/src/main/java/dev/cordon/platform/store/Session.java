package dev.cordon.platform.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One connection, and the statements that are prepared on it. */
final class Session implements AutoCloseable {
  private final Connection connection;
  private final Map<String, PreparedStatement> statements = new HashMap<>();

  Session(Connection connection) {
    this.connection = connection;
  }

  /** Runs a statement, or several, of which there is no use in keeping the plan. */
  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  void update(String sql, Object... arguments) throws SQLException {
    try {
      prepare(sql, arguments).executeUpdate();
    } catch (SQLException e) {
      throw forgetting(sql, e);
    }
  }

  <T> List<T> query(String sql, Cells.Reader<T> reader, Object... arguments) throws SQLException {
    try (ResultSet rows = prepare(sql, arguments).executeQuery()) {
      Cells cells = new Cells(rows);
      List<T> results = new ArrayList<>();
      while (rows.next()) {
        results.add(reader.read(cells));
      }
      return results;
    } catch (SQLException e) {
      throw forgetting(sql, e);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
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

  /** SQLite's driver finalizes a statement that failed. */
  private SQLException forgetting(String sql, SQLException failure) {
    statements.remove(sql);
    return failure;
  }
}
