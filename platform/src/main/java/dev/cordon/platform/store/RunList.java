package dev.cordon.platform.store;

import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Walks the runs that the tables hold, newest first, without reading their events. */
public final class RunList {
  private static final int PAGE = 500;

  /** One run. */
  public record Row(RunId id, Instant createdAt) {}

  /** Takes a run, and says whether to go on. */
  @FunctionalInterface
  public interface Visitor {
    boolean visit(Row row) throws IOException;
  }

  private final Database database;

  public RunList(Database database) {
    this.database = database;
  }

  public long runs() throws IOException {
    return database.query("SELECT count(*) FROM runs", row -> row.getLong(1)).get(0);
  }

  public long events() throws IOException {
    return database.query("SELECT count(*) FROM events", row -> row.getLong(1)).get(0);
  }

  /** Visits the runs that are older than {@code after}, and gives the one at which it stopped. */
  public Optional<RunId> walk(Optional<Run> after, Visitor visitor) throws IOException {
    long created = after.map(run -> run.createdAt().toEpochMilli()).orElse(Long.MAX_VALUE);
    String id = after.map(run -> run.id().value()).orElse("");
    for (List<Row> page = before(created, id); !page.isEmpty(); page = before(created, id)) {
      for (Row row : page) {
        if (!visitor.visit(row)) {
          return Optional.of(row.id());
        }
        created = row.createdAt().toEpochMilli();
        id = row.id().value();
      }
    }
    return Optional.empty();
  }

  private List<Row> before(long created, String id) throws IOException {
    return database.query(
        "SELECT id, created FROM runs WHERE (created, id) < (?, ?) ORDER BY created DESC, id DESC LIMIT ?",
        row -> new Row(new RunId(row.getString(1)), Instant.ofEpochMilli(row.getLong(2))),
        created,
        id,
        PAGE);
  }
}
