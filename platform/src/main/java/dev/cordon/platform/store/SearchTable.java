package dev.cordon.platform.store;

import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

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
          database.update(
              "INSERT INTO cards VALUES (?, ?) ON CONFLICT (run) DO UPDATE SET value = excluded.value",
              run.value(),
              card);
          Debt.CARD.settle(database, run.value());
          database.update("DELETE FROM facts WHERE run = ?", run.value());
          Map<List<String>, Fact> distinct = new LinkedHashMap<>();
          facts.forEach(it -> distinct.put(List.of(it.kind(), it.subject(), it.detail()), it));
          int place = 0;
          for (Fact fact : distinct.values()) {
            database.update(
                "INSERT INTO facts VALUES (?, ?, ?, ?, ?, ?, ?)",
                run.value(),
                fact.kind(),
                place++,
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

  /**
   * A run's facts of one kind, as they were added, whose subject holds {@code part} in either case.
   *
   * @param part lower-case ASCII letters and digits
   */
  public List<Fact> facts(RunId run, String kind, String part) throws IOException {
    Pattern held = Pattern.compile(part, Pattern.LITERAL | Pattern.CASE_INSENSITIVE);
    return database
        .query(
            "SELECT subject, detail, command, event FROM facts WHERE run = ? AND kind = ? AND "
                + database.mayHold("subject")
                + " ORDER BY place",
            row ->
                new Fact(kind, row.getString(1), row.getString(2), row.getString(3), row.getInt(4)),
            run.value(),
            kind,
            part)
        .stream()
        .filter(fact -> held.matcher(fact.subject()).find())
        .toList();
  }

  /** The closed runs that have no card yet. */
  public List<RunId> missing() throws IOException {
    return Debt.CARD.runs(database).stream().map(RunId::new).toList();
  }
}
