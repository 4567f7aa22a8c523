package dev.cordon.evidence.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.evidence.attest.Envelope;
import dev.cordon.evidence.attest.Keyring;
import dev.cordon.platform.bundle.BadBundle;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.log.IndexLog;
import dev.cordon.platform.value.Digest;
import dev.cordon.platform.value.RunId;
import dev.cordon.schemas.avro.IndexRecord;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Signs facts into the index, one at a time, and says what it holds. */
public final class Index {
  private static final Logger LOG = LoggerFactory.getLogger(Index.class);
  private static final int PAGE = 500;

  private final IndexLog log;
  private final Keyring keys;

  public Index(IndexLog log, Keyring keys) {
    this.log = log;
    this.keys = keys;
  }

  /**
   * Adds a fact about a run if the run's standing calls for it, with nothing in between: of a hold
   * and a removal, the first one wins.
   *
   * @return the standing afterwards
   */
  public synchronized Standing add(Fact fact, Predicate<Standing> isDue)
      throws IOException, InterruptedException {
    RunId run = new RunId(fact.run().orElseThrow());
    log.catchUp();
    Standing standing = standing(run);
    while (isDue.test(standing)) {
      boolean placed = log.propose(next(fact));
      standing = standing(run);
      if (placed) {
        break;
      }
    }
    return standing;
  }

  /** Rotates the key. The old one's last act is to say so, and by whom. */
  public synchronized void rotateKey(String by) throws IOException, InterruptedException {
    log.catchUp();
    if (!log.propose(next(Fact.ofNoRun(Fact.Kind.key_rotated, Optional.of(by))))) {
      throw new IOException("another writer added to the index at the same time");
    }
    keys.rotate();
  }

  /** Waits until every entry on the topic counts in what is read next. */
  public void catchUp() throws IOException, InterruptedException {
    log.catchUp();
  }

  /**
   * An entry that none of our keys has signed counts only if it places a hold. So a forged one
   * releases nothing, and a lost key file does not either.
   */
  public Standing standing(RunId run) throws IOException {
    List<IndexEntry> entries = new ArrayList<>();
    for (IndexRecord stored : log.entries().about(run.value())) {
      try {
        Envelope envelope = IndexEntry.envelopeOf(stored.getEnvelope().getBytes(UTF_8));
        IndexEntry entry = IndexEntry.of(envelope);
        boolean inPlace =
            entry.seq() == stored.getSeq() && entry.fact().run().equals(Optional.of(run.value()));
        if (inPlace
            && (entry.fact().kind() == Fact.Kind.held
                || envelope.signerAmong(keys.publicKeys()).isPresent())) {
          entries.add(entry);
        }
      } catch (BadBundle e) {
        LOG.warn("Entry {} of the evidence index cannot be read", stored.getSeq(), e);
      }
    }
    return new Standing(entries);
  }

  /** The runs that the index tells of, in the order of their ids. */
  public List<RunId> runsAfter(String run, int limit) throws IOException {
    return log.entries().runsAfter(run, limit).stream()
        .filter(RunId::isValid)
        .map(RunId::new)
        .toList();
  }

  /** Writes every envelope on a line, and then one that says that there are no more. */
  public void export(OutputStream out) throws IOException, InterruptedException {
    IndexRecord head;
    synchronized (this) {
      log.catchUp();
      head = next(Fact.ofNoRun(Fact.Kind.head, Optional.empty()));
    }
    for (long seq = 0; seq < head.getSeq() - 1; seq += PAGE) {
      for (IndexRecord entry :
          log.entries().after(seq, (int) Math.min(PAGE, head.getSeq() - 1 - seq))) {
        out.write((entry.getEnvelope() + "\n").getBytes(UTF_8));
      }
    }
    out.write((head.getEnvelope() + "\n").getBytes(UTF_8));
  }

  private IndexRecord next(Fact fact) throws IOException {
    Optional<IndexRecord> last = log.entries().last();
    long seq = last.map(IndexRecord::getSeq).orElse(0L) + 1;
    Digest previous = last.map(it -> Digest.of(it.getEnvelope())).orElse(IndexEntry.START);
    Keyring.Pen pen = keys.pen();
    IndexEntry entry =
        new IndexEntry(IndexEntry.VERSION, seq, previous.toString(), pen.now(), fact);
    Envelope envelope = Envelope.sign(IndexEntry.TYPE, Json.bytes(entry), pen.key());
    return new IndexRecord(new String(Json.bytes(envelope), UTF_8), seq, fact.run().orElse(""));
  }
}
