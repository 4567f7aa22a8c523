package dev.cordon.platform.network;

import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.Frame;
import dev.cordon.schemas.avro.RunOutput;
import java.security.MessageDigest;

/** The digest over a sandbox's traffic records, as their writer encoded them. */
public final class TrafficDigest {
  private final MessageDigest hash = Digest.newHash();

  /** Takes the next record's value, as it is on the topic. */
  public void add(byte[] framed) {
    hash.update(Frame.payload(framed));
  }

  /** Takes the next record, which the gateway will encode in the same way. */
  public void add(RunOutput record) {
    hash.update(AvroBytes.encode(record));
  }

  public String finish() {
    return Digest.finish(hash).toString();
  }
}
