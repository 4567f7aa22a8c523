package dev.cordon.platform.output;

import dev.cordon.platform.json.AvroJson;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.Trace;
import java.security.MessageDigest;

/**
 * The digest that ties a command's traces to its end: SHA-256 over each one's JSON line, in order.
 */
public final class TraceDigest {
  private final MessageDigest hash = Digest.newHash();
  private int traces;

  public void add(Trace trace) {
    hash.update(Json.bytes(AvroJson.of(trace)));
    hash.update((byte) '\n');
    traces++;
  }

  public int traces() {
    return traces;
  }

  public Digest finish() {
    return Digest.finish(hash);
  }
}
