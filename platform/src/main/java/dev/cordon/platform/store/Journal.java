package dev.cordon.platform.store;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * The last transactions, numbered, for as long as the server may still lose them. It lets a commit
 * return without waiting for the server's disk, and settles a commit whose answer never came.
 */
final class Journal {
  private static final int MAX_TRANSACTIONS = 256;
  private static final long MAX_BYTES = 4 << 20;

  private record Write(long transaction, String sql, List<Object> arguments) {}

  private final List<Write> writes = new ArrayList<>();
  private long safe;
  private long last;
  private long bytes;

  /** The number of the last transaction that was committed. */
  long last() {
    return last;
  }

  void note(String sql, Object... arguments) {
    writes.add(new Write(last + 1, sql, List.of(arguments)));
    for (Object argument : arguments) {
      bytes += argument instanceof byte[] value ? value.length : Long.BYTES;
    }
  }

  void commit() {
    last++;
  }

  void rollBack() {
    while (!writes.isEmpty() && writes.get(writes.size() - 1).transaction() > last) {
      writes.remove(writes.size() - 1);
    }
  }

  boolean isFull() {
    return last - safe >= MAX_TRANSACTIONS || bytes >= MAX_BYTES;
  }

  /** The server has every committed transaction on its disk. */
  void clear() {
    writes.clear();
    safe = last;
    bytes = 0;
  }

  /** Whether tables that have come as far as a transaction can be brought up to date. */
  boolean reaches(long stored) {
    return stored >= safe && stored <= last;
  }

  void replay(long after, Session session) throws SQLException {
    for (Write write : writes) {
      if (write.transaction() > after) {
        session.update(write.sql(), write.arguments().toArray());
      }
    }
  }
}
