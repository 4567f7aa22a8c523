package dev.cordon.platform.store;

import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.util.List;

/**
 * A row that each closed run is owed in another table. Debts are noted at the close, so finding
 * them takes no longer for all the runs that have been paid.
 */
enum Debt {
  SUMMARY("closed WHERE id = ?"),
  CARD("cards WHERE run = ?");

  private final String row;

  Debt(String row) {
    this.row = row;
  }

  /** A summary comes by a topic of its own, so it may be there before its run has closed here. */
  static void note(Database database, Run closed) throws IOException {
    String id = closed.id().value();
    for (Debt debt : values()) {
      if (database.query("SELECT 1 FROM " + debt.row, found -> true, id).isEmpty()) {
        database.update(
            "INSERT INTO debts VALUES (?, ?, ?)",
            id,
            debt.name(),
            closed.createdAt().toEpochMilli());
      }
    }
  }

  void settle(Database database, String run) throws IOException {
    database.update("DELETE FROM debts WHERE run = ? AND debt = ?", run, name());
  }

  /** The runs that are owed this, oldest first. */
  List<String> runs(Database database) throws IOException {
    return database.query(
        "SELECT run FROM debts WHERE debt = ? ORDER BY created, run",
        found -> found.getString(1),
        name());
  }
}
