package dev.cordon.platform.store;

import dev.cordon.schemas.avro.ClosedRun;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The latest summary of each closed run, as the value that was on the topic. */
public final class ClosedTable {
  private final Database database;

  public ClosedTable(Database database) {
    this.database = database;
  }

  /** Stores a summary. For an archived run it is all that the tables keep. */
  public void put(ClosedRun summary, byte[] value) throws IOException {
    database.update(
        "INSERT INTO closed VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET value = excluded.value",
        summary.getRun(),
        value);
    Debt.SUMMARY.settle(database, summary.getRun());
    if (summary.getArchived()) {
      database.forget(summary.getRun());
    }
  }

  public Optional<byte[]> find(String run) throws IOException {
    return database
        .query("SELECT value FROM closed WHERE id = ?", row -> row.getBytes(1), run)
        .stream()
        .findFirst();
  }

  /** Summaries in the order of their ids. */
  public List<byte[]> after(String run, int limit) throws IOException {
    return database.query(
        "SELECT value FROM closed WHERE id > ? ORDER BY id LIMIT ?",
        row -> row.getBytes(1),
        run,
        limit);
  }

  /** The closed runs that have no summary yet, oldest first. */
  public List<String> lacking() throws IOException {
    return Debt.SUMMARY.runs(database);
  }

  /** When the oldest run that is not archived began. */
  public Optional<Instant> oldestOnTheLogs() throws IOException {
    return database
        .query(
            "SELECT created FROM runs ORDER BY created LIMIT 1",
            row -> Instant.ofEpochMilli(row.getLong(1)))
        .stream()
        .findFirst();
  }
}
