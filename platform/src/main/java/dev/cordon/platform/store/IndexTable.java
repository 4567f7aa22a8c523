package dev.cordon.platform.store;

import dev.cordon.schemas.avro.IndexRecord;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** The entries of the evidence index, as their signed envelopes. */
public final class IndexTable {
  private static final String COLUMNS = "SELECT envelope, seq, subject FROM evidence_index ";

  private final Database database;

  public IndexTable(Database database) {
    this.database = database;
  }

  public void add(IndexRecord entry) throws IOException {
    database.update(
        "INSERT INTO evidence_index VALUES (?, ?, ?)",
        entry.getSeq(),
        entry.getRun(),
        entry.getEnvelope());
  }

  public Optional<IndexRecord> last() throws IOException {
    return database.query(COLUMNS + "ORDER BY seq DESC LIMIT 1", IndexTable::row).stream()
        .findFirst();
  }

  public List<IndexRecord> after(long seq, int limit) throws IOException {
    return database.query(
        COLUMNS + "WHERE seq > ? ORDER BY seq LIMIT ?", IndexTable::row, seq, limit);
  }

  public List<IndexRecord> about(String run) throws IOException {
    return database.query(COLUMNS + "WHERE subject = ? ORDER BY seq", IndexTable::row, run);
  }

  /** The runs that have entries, in the order of their ids. */
  public List<String> runsAfter(String run, int limit) throws IOException {
    return database.query(
        "SELECT DISTINCT subject FROM evidence_index WHERE subject > ? ORDER BY subject LIMIT ?",
        row -> row.getString(1),
        run,
        limit);
  }

  private static IndexRecord row(Cells row) throws SQLException {
    return new IndexRecord(row.getString(1), row.getLong(2), row.getString(3));
  }
}
