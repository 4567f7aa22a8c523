package dev.cordon.platform.log;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.bus.Unreadable;
import dev.cordon.platform.store.Database;
import dev.cordon.platform.store.IndexTable;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.IndexRecord;
import java.io.IOException;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The evidence index, kept by reading {@code cordon.evidence-index}. A record counts only if its
 * number is the next, so of two that claim one place the first stands.
 */
public final class IndexLog {
  private static final Logger LOG = LoggerFactory.getLogger(IndexLog.class);

  private final Bus bus;
  private final Codec codec;
  private final Database database;
  private final IndexTable table;
  private final Progress progress;

  public IndexLog(Bus bus, Codec codec, Database database) throws IOException {
    this.bus = bus;
    this.codec = codec;
    this.database = database;
    this.table = new IndexTable(database);
    Map<Integer, Long> from =
        bus.resume(Topics.EVIDENCE_INDEX, database.offsets(Topics.EVIDENCE_INDEX));
    progress = new Progress(from);
    bus.follow(Topics.EVIDENCE_INDEX, from, this::store);
  }

  /** The entries that have been read so far. */
  public IndexTable entries() {
    return table;
  }

  /** Waits until all that the topic holds now is stored. */
  public void catchUp() throws IOException, InterruptedException {
    progress.await(bus.ends(Topics.EVIDENCE_INDEX));
  }

  /** Writes an entry, reads it back, and says whether it got its place. */
  public boolean propose(IndexRecord entry) throws IOException, InterruptedException {
    bus.send(codec.letter(Topics.EVIDENCE_INDEX, entry.getRun(), entry));
    catchUp();
    return table.after(entry.getSeq() - 1, 1).contains(entry);
  }

  private void store(Received received) throws IOException {
    database.advance(received, () -> add(received));
    progress.passed(received);
  }

  private void add(Received received) throws IOException {
    try {
      IndexRecord entry = codec.decodeForeign(received.letter().value(), IndexRecord.class);
      if (entry.getSeq() == table.last().map(IndexRecord::getSeq).orElse(0L) + 1) {
        table.add(entry);
      }
    } catch (Unreadable e) {
      LOG.warn("Passing over {}: {}", received.origin(), e.getMessage());
    }
  }
}
