package dev.cordon.platform.store;

import dev.cordon.schemas.avro.TrafficChunk;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** What went through each sandbox's proxy, as the values that were on the topic. */
public final class TrafficTable {
  private final Database database;

  public TrafficTable(Database database) {
    this.database = database;
  }

  /** Stores a chunk. The first with its sequence number stands. */
  public void add(String run, TrafficChunk chunk, byte[] value) throws IOException {
    if (!Database.areIds(run)) {
      return;
    }
    database.update(
        "INSERT INTO traffic VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
        run,
        chunk.getSandbox(),
        chunk.getSequence(),
        value);
  }

  /** The sandboxes that have chunks, in order. */
  public List<Integer> sandboxes(RunId run) throws IOException {
    return database.query(
        "SELECT DISTINCT sandbox FROM traffic WHERE run = ? ORDER BY sandbox",
        row -> row.getInt(1),
        run.value());
  }

  /** The first of a sandbox's chunks that is numbered {@code from} or higher. */
  public Optional<byte[]> next(RunId run, int sandbox, long from) throws IOException {
    return database
        .query(
            "SELECT value FROM traffic WHERE run = ? AND sandbox = ? AND sequence >= ? ORDER BY sequence LIMIT 1",
            row -> row.getBytes(1),
            run.value(),
            sandbox,
            from)
        .stream()
        .findFirst();
  }
}
