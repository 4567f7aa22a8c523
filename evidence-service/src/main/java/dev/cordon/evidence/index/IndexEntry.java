package dev.cordon.evidence.index;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cordon.evidence.attest.Envelope;
import dev.cordon.platform.bundle.BadBundle;
import dev.cordon.platform.bundle.Lines;
import dev.cordon.platform.value.Digest;
import java.time.Instant;

/**
 * What one envelope of the index says.
 *
 * @param seq its place, from 1
 * @param previous the SHA-256 of the envelope before it, as a line without its end
 */
public record IndexEntry(
    int version, long seq, String previous, Instant at, @JsonUnwrapped Fact fact) {
  public static final String TYPE = "application/vnd.cordon.index+json";
  public static final int VERSION = 1;

  /** What the first entry names as the one before it. */
  public static final Digest START = new Digest("0".repeat(64));

  /** The envelope on a line, which is as yet unchecked. */
  public static Envelope envelopeOf(byte[] line) throws BadBundle {
    return Lines.parse(line, "the index", Envelope.class);
  }

  public static IndexEntry of(Envelope envelope) throws BadBundle {
    IndexEntry entry = Lines.parse(envelope.body(), "the index", IndexEntry.class);
    if (!envelope.payloadType().equals(TYPE) || entry.version() != VERSION) {
      throw new BadBundle("it is no index entry that this Cordon knows");
    }
    return entry;
  }
}
