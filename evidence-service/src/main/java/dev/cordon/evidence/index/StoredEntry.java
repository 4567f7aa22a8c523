package dev.cordon.evidence.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.evidence.archive.BadBundle;
import dev.cordon.evidence.attest.Envelope;
import dev.cordon.evidence.attest.PublicKey;
import dev.cordon.schemas.avro.IndexRecord;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An entry as the topic holds it, and the one of our keys that signed it, if any did. */
record StoredEntry(IndexEntry entry, Optional<PublicKey> signer) {
  private static final Logger LOG = LoggerFactory.getLogger(StoredEntry.class);

  /**
   * Nothing for an entry that is out of its place, or a stranger's that cannot be read.
   *
   * @throws IOException if it is ours and cannot be read: a later version may have placed a hold or
   *     changed the key in it
   */
  static Optional<StoredEntry> read(IndexRecord stored, List<PublicKey> ours) throws IOException {
    Optional<PublicKey> signer = Optional.empty();
    try {
      Envelope envelope = envelopeOf(stored);
      signer = envelope.signerAmong(ours);
      IndexEntry entry = IndexEntry.of(envelope);
      return entry.seq() == stored.getSeq()
          ? Optional.of(new StoredEntry(entry, signer))
          : Optional.empty();
    } catch (BadBundle e) {
      if (signer.isPresent()) {
        throw new IOException(
            "entry " + stored.getSeq() + " of the evidence index cannot be read: " + e.getMessage(),
            e);
      }
      LOG.warn("Entry {} of the evidence index cannot be read", stored.getSeq(), e);
      return Optional.empty();
    }
  }

  static Envelope envelopeOf(IndexRecord stored) throws BadBundle {
    return IndexEntry.envelopeOf(stored.getEnvelope().getBytes(UTF_8));
  }
}
