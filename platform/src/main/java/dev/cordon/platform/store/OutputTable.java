package dev.cordon.platform.store;

import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.OutputChunk;
import dev.cordon.schemas.avro.OutputStreamName;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** The output of every command, chunk by chunk. */
public final class OutputTable {
  private final Database database;

  public OutputTable(Database database) {
    this.database = database;
  }

  /** Stores a chunk. The first with its sequence number stands. */
  public void add(String run, OutputChunk chunk) throws IOException {
    if (!Database.areIds(run, chunk.getCommand())) {
      return;
    }
    database.update(
        "INSERT INTO output VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        run,
        chunk.getCommand(),
        chunk.getSequence(),
        chunk.getStream().name(),
        chunk.getSkipped(),
        AvroBytes.of(chunk.getData()));
  }

  /** A command's chunks in order, starting with the one numbered {@code from}. */
  public List<OutputChunk> from(RunId run, String command, int from, int limit) throws IOException {
    return database.query(
        "SELECT sequence, stream, skipped, data FROM output"
            + " WHERE run = ? AND command = ? AND sequence >= ? ORDER BY sequence LIMIT ?",
        row ->
            new OutputChunk(
                command,
                row.getInt(1),
                OutputStreamName.valueOf(row.getString(2)),
                row.getLong(3),
                ByteBuffer.wrap(row.getBytes(4))),
        run.value(),
        command,
        from,
        limit);
  }

  public boolean has(RunId run, String command, int sequence) throws IOException {
    return !database
        .query(
            "SELECT 1 FROM output WHERE run = ? AND command = ? AND sequence = ?",
            row -> true,
            run.value(),
            command,
            sequence)
        .isEmpty();
  }
}
