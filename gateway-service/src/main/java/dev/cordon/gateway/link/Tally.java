package dev.cordon.gateway.link;

import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.BlobRef;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;

/** Counts and hashes the bytes that pass through, and refuses to pass more than a limit. */
final class Tally extends InputStream {
  /** The most that the files route writes. */
  static final long MAX_FILE_BYTES = 1L << 30;

  private final InputStream in;
  private final MessageDigest hash = Digest.newHash();
  private long size;

  Tally(InputStream in) {
    this.in = in;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int read = in.read(buffer, offset, length);
    if (read > 0) {
      hash.update(buffer, offset, read);
      size += read;
    }
    if (isOverLimit()) {
      throw new IOException("the file is over the limit");
    }
    return read;
  }

  boolean isOverLimit() {
    return size > MAX_FILE_BYTES;
  }

  BlobRef result() {
    return new BlobRef(Digest.finish(hash).toString(), size);
  }
}
