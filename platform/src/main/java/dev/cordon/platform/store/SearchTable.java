package dev.cordon.platform.store;

import dev.cordon.platform.value.RunId;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** What has been worked out of each closed run, so that a search need not read its events again. */
public final class SearchTable {
  /**
   * Something that a run did.
   *
   * @param command the command that did it, or empty
   * @param event the number of the event that shows it, or whose digest covers the record that does
   */
  public record Fact(String kind, String subject, String detail, String command, int event) {}

  private final Database database;

  public SearchTable(Database database) {
    this.database = database;
  }

  /** Stores a run's card and facts, unless the tables have forgotten the run meanwhile. */
  public void add(RunId run, byte[] card, List<Fact> facts) throws IOException {
    database.together(
        () -> {
          if (database
              .query("SELECT 1 FROM runs WHERE id = ?", row -> true, run.value())
              .isEmpty()) {
            return;
          }
          database.update("INSERT OR REPLACE INTO cards VALUES (?, ?)", run.value(), card);
          for (Fact fact : facts) {
            database.update(
                "INSERT OR REPLACE INTO facts VALUES (?, ?, ?, ?, ?, ?)",
                run.value(),
                fact.kind(),
                fact.subject(),
                fact.detail(),
                fact.command(),
                fact.event());
          }
        });
  }

  public Optional<byte[]> card(RunId run) throws IOException {
    return database
        .query("SELECT value FROM cards WHERE run = ?", row -> row.getBytes(1), run.value())
        .stream()
        .findFirst();
  }

  /** A run's facts of one kind whose subject, in lower case, holds {@code part}. */
  public List<Fact> facts(RunId run, String kind, String part) throws IOException {
    return database.query(
        "SELECT subject, detail, command, event FROM facts WHERE run = ? AND kind = ? AND instr(lower(subject), ?) > 0",
        row -> new Fact(kind, row.getString(1), row.getString(2), row.getString(3), row.getInt(4)),
        run.value(),
        kind,
        part);
  }

  /** The closed runs that have no card yet. */
  public List<RunId> missing() throws IOException {
    return database.query(
        "SELECT id FROM runs WHERE closed = 1 AND id NOT IN (SELECT run FROM cards)",
        row -> new RunId(row.getString(1)));
  }
}
