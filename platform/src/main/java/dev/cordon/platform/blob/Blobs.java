package dev.cordon.platform.blob;

import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.BlobRef;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;

/** A store of bytes by digest. A blob is on disk before its reference is returned. */
public interface Blobs {
  /** Writes a blob's bytes. */
  @FunctionalInterface
  interface Source {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Stores what {@code source} writes, without holding it in memory. */
  BlobRef put(Source source) throws IOException;

  /** Reads a blob. The stream throws at its end if the bytes are not the ones named. */
  InputStream open(BlobRef blob) throws IOException;

  boolean has(Digest digest) throws IOException;

  /**
   * Removes a blob unless it was put, or put again, at or after a time, and says whether it is
   * gone. Whoever has just put the same bytes may not have named them in an event yet.
   */
  boolean removeIfOlder(Digest digest, Instant than) throws IOException;

  default BlobRef put(byte[] bytes) throws IOException {
    return put(out -> out.write(bytes));
  }

  /** Reads a small blob whole. */
  default byte[] read(BlobRef blob) throws IOException {
    try (InputStream in = open(blob)) {
      return in.readAllBytes();
    }
  }
}
