package dev.cordon.platform.blob;

import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.BlobRef;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;

/**
 * Passes a blob's bytes on and checks them. The read that would hand over the last byte throws
 * instead when the digest is wrong, so a reader that stops at the stated size is covered too.
 */
final class CheckedStream extends InputStream {
  private final InputStream in;
  private final BlobRef blob;
  private final MessageDigest hash = Digest.newHash();
  private long count;
  private boolean checked;

  CheckedStream(InputStream in, BlobRef blob) {
    this.in = in;
    this.blob = blob;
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
      count += read;
    }
    if (count > blob.getSize() || (read < 0 && count < blob.getSize())) {
      throw new DamagedBlob(blob);
    }
    if (count == blob.getSize() && !checked) {
      if (!Digest.finish(hash).toString().equals(blob.getDigest())) {
        throw new DamagedBlob(blob);
      }
      checked = true;
    }
    return read;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
