package dev.cordon.platform.network;

import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.Frame;
import java.security.MessageDigest;

/** The digest over a sandbox's traffic records, as their writer encoded them. */
public final class TrafficDigest {
  private final MessageDigest hash = Digest.newHash();

  /** Takes the next record's value, as it is on the topic. */
  public void add(byte[] framed) {
    hash.update(Frame.payload(framed));
  }

  public String finish() {
    return Digest.finish(hash).toString();
  }
}
