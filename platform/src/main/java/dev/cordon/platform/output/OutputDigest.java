package dev.cordon.platform.output;

import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.OutputChunk;
import dev.cordon.schemas.avro.OutputStreamName;
import java.nio.ByteBuffer;
import java.security.MessageDigest;

/**
 * The digest that ties a command's chunks to its {@code CommandEnded}: SHA-256 over each chunk in
 * order, as the stream (1 or 2, one byte), the skipped count (8 bytes), the length (4 bytes), both
 * big-endian, and the data.
 */
public final class OutputDigest {
  private final MessageDigest hash = Digest.newHash();
  private int chunks;

  public void add(OutputChunk chunk) {
    ByteBuffer data = chunk.getData().duplicate();
    hash.update(
        ByteBuffer.allocate(13)
            .put((byte) (chunk.getStream() == OutputStreamName.stdout ? 1 : 2))
            .putLong(chunk.getSkipped())
            .putInt(data.remaining())
            .flip());
    hash.update(data);
    chunks++;
  }

  public int chunks() {
    return chunks;
  }

  public Digest finish() {
    return Digest.finish(hash);
  }
}
