package dev.cordon.evidence.chain;

import dev.cordon.platform.value.Digest;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;

/**
 * The hash chain over a run's accepted events. Each link is the SHA-256 of the link before it (32
 * zero bytes at first), the writer schema's fingerprint, and the event's original Avro bytes. It
 * covers output too, through the digest in each {@code CommandEnded}.
 */
public final class Chain {
  private final Map<Schema, Digest> fingerprints = new HashMap<>();
  private Digest head = new Digest("0".repeat(64));

  /** Adds an event, and returns its link. */
  public Digest add(Schema writer, byte[] avro) {
    return add(fingerprint(writer), avro);
  }

  /** Likewise, for whoever has only the schema's fingerprint. */
  public Digest add(Digest fingerprint, byte[] avro) {
    MessageDigest link = Digest.newHash();
    link.update(head.bytes());
    link.update(fingerprint.bytes());
    link.update(avro);
    head = Digest.finish(link);
    return head;
  }

  public Digest head() {
    return head;
  }

  /** The SHA-256 of a schema's parsing canonical form, as Avro's specification defines it. */
  public Digest fingerprint(Schema schema) {
    return fingerprints.computeIfAbsent(
        schema, unused -> Digest.of(SchemaNormalization.toParsingForm(schema)));
  }
}
