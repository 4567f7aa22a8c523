package dev.cordon.evidence.bundle;

import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.BlobRef;
import java.io.IOException;
import java.io.OutputStream;
import java.security.MessageDigest;

/** Counts and hashes what is written through it. Closing it leaves the stream beneath open. */
final class Meter extends OutputStream {
  private final OutputStream out;
  private final MessageDigest hash = Digest.newHash();
  private long size;

  Meter(OutputStream out) {
    this.out = out;
  }

  @Override
  public void write(int one) throws IOException {
    write(new byte[] {(byte) one}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    out.write(bytes, offset, length);
    hash.update(bytes, offset, length);
    size += length;
  }

  BlobRef result() {
    return new BlobRef(Digest.finish(hash).toString(), size);
  }
}
