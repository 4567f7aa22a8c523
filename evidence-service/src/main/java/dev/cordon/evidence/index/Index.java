package dev.cordon.evidence.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.evidence.attest.Envelope;
import dev.cordon.evidence.attest.Keyring;
import dev.cordon.evidence.attest.Pen;
import dev.cordon.evidence.attest.PublicKey;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.log.IndexLog;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.IndexRecord;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.io.OutputStream;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Signs facts into the index, one at a time, and says what it holds. */
public final class Index {

  private static final int PAGE = 500;

  private final IndexLog log;
  private final Succession keys;

  public Index(IndexLog log, Keyring file, InstantSource clock) {
    this.log = log;
    this.keys = new Succession(file, log.entries(), clock);
  }

  /**
   * Adds a fact about a run if the run's standing calls for it, with nothing in between: of a hold
   * and a removal, the first one wins. That holds between replicas too: the entry's place is fixed
   * before the standing is read, and the entry counts only if no other has taken that place.
   *
   * @return the standing afterwards
   */
  public synchronized Standing add(Fact fact, Predicate<Standing> isDue)
      throws IOException, InterruptedException {
    RunId run = new RunId(fact.run().orElseThrow());
    log.catchUp();
    while (true) {
      Optional<IndexRecord> last = log.entries().last();
      Standing standing = standing(run);
      if (!isDue.test(standing)) {
        return standing;
      }
      if (log.propose(after(last, fact))) {
        return standing(run);
      }
    }
  }

  /**
   * Rotates the key. The old one's last act is to name the next, and who asked.
   *
   * @return false if the operator's file holds no next key
   */
  public synchronized boolean rotateKey(String by) throws IOException, InterruptedException {
    log.catchUp();
    while (true) {
      Optional<IndexRecord> last = log.entries().last();
      Optional<String> next = keys.next();
      if (next.isEmpty()) {
        return false;
      }
      if (log.propose(after(last, Fact.rotated(by, next.get())))) {
        keys.destroyRetired();
        return true;
      }
    }
  }

  /** The time is never after the key's retirement, even while it is being rotated. */
  public synchronized Pen pen() throws IOException {
    return keys.pen();
  }

  /** Every key that has signed, the newest first. */
  public List<PublicKey> publicKeys() throws IOException {
    return keys.publicKeys();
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
    List<IndexRecord> about = log.entries().about(run.value());
    List<PublicKey> ours = keys.publicKeys(); // Read last, so that it has the key of each entry.
    for (IndexRecord stored : about) {
      StoredEntry.read(stored, ours)
          .filter(it -> it.signer().isPresent() || it.entry().fact().kind() == Fact.Kind.held)
          .map(StoredEntry::entry)
          .filter(entry -> entry.fact().run().equals(Optional.of(run.value())))
          .ifPresent(entries::add);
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
      head = after(log.entries().last(), Fact.head());
    }
    for (long seq = 0; seq < head.getSeq() - 1; seq += PAGE) {
      for (IndexRecord entry :
          log.entries().after(seq, (int) Math.min(PAGE, head.getSeq() - 1 - seq))) {
        out.write((entry.getEnvelope() + "\n").getBytes(UTF_8));
      }
    }
    out.write((head.getEnvelope() + "\n").getBytes(UTF_8));
  }

  private IndexRecord after(Optional<IndexRecord> last, Fact fact) throws IOException {
    long seq = last.map(IndexRecord::getSeq).orElse(0L) + 1;
    Digest previous = last.map(it -> Digest.of(it.getEnvelope())).orElse(IndexEntry.START);
    Pen pen = keys.pen();
    IndexEntry entry =
        new IndexEntry(IndexEntry.VERSION, seq, previous.toString(), pen.now(), fact);
    Envelope envelope = Envelope.sign(IndexEntry.TYPE, Json.bytes(entry), pen.key());
    return new IndexRecord(new String(Json.bytes(envelope), UTF_8), seq, fact.run().orElse(""));
  }
}
