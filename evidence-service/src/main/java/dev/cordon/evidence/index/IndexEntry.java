package dev.cordon.evidence.index;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cordon.evidence.archive.BadBundle;
import dev.cordon.evidence.archive.Lines;
import dev.cordon.evidence.attest.Envelope;
import dev.cordon.platform.value.Digest;
import java.time.Instant;
import tools.jackson.databind.JsonNode;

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
    if (!envelope.payloadType().equals(TYPE)) {
      throw new BadBundle("it is no entry of an index");
    }
    int version =
        Lines.parse(envelope.body(), "the index", JsonNode.class).path("version").asInt(0);
    if (version != VERSION) {
      throw new BadBundle("it is of version " + version + "; use a newer Cordon");
    }
    return Lines.parse(envelope.body(), "the index", IndexEntry.class);
  }
}
