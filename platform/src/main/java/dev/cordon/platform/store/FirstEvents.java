package dev.cordon.platform.store;

import dev.cordon.schemas.avro.RunState;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The event that holds each run's task, so that runs can be told apart without folding them. */
public final class FirstEvents {
  /** A run's {@code TaskAccepted}, as the bytes that were on the topic. */
  @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
  public record Row(String run, long created, byte[] value) {}

  private final Database database;

  public FirstEvents(Database database) {
    this.database = database;
  }

  /** Those of the newest runs that are older than the run with this time and id. */
  public List<Row> before(long created, String run, Optional<RunState> state, int limit)
      throws IOException {
    return database.query(
        "SELECT id, created, value FROM runs JOIN events ON run = id AND seq = 1 WHERE runs.state "
            + (state.isPresent() ? "=" : "<>")
            + " ? AND (created, id) < (?, ?) ORDER BY created DESC, id DESC LIMIT ?",
        row -> new Row(row.getString(1), row.getLong(2), row.getBytes(3)),
        state.map(RunState::name).orElse(""),
        created,
        run,
        limit);
  }
}
