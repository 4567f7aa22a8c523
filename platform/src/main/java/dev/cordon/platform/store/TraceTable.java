package dev.cordon.platform.store;

import dev.cordon.schemas.avro.Trace;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.util.List;

/** What each command started and read, as the values that were on the topic. */
public final class TraceTable {
  private final Database database;

  public TraceTable(Database database) {
    this.database = database;
  }

  /** Stores a trace. The first with its sequence number stands. */
  public void add(String run, Trace trace, byte[] value) throws IOException {
    if (!Database.areIds(run, trace.getCommand())) {
      return;
    }
    database.update(
        "INSERT INTO traces VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
        run,
        trace.getCommand(),
        trace.getSequence(),
        value);
  }

  /** A command's traces in order, starting with the one numbered {@code from}. */
  public List<byte[]> from(RunId run, String command, int from, int limit) throws IOException {
    return database.query(
        "SELECT value FROM traces WHERE run = ? AND command = ? AND sequence >= ? ORDER BY sequence LIMIT ?",
        row -> row.getBytes(1),
        run.value(),
        command,
        from,
        limit);
  }
}
