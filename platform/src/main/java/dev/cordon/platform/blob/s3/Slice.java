package dev.cordon.platform.blob.s3;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** A range of a file that stays open, so that a request can be sent again. */
final class Slice extends InputStream {
  private final FileChannel file;
  private final long end;
  private long at;

  Slice(FileChannel file, long from, long size) {
    this.file = file;
    at = from;
    end = from + size;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (at == end) {
      return -1;
    }
    int read = file.read(ByteBuffer.wrap(buffer, offset, (int) Math.min(length, end - at)), at);
    at += Math.max(read, 0);
    return read;
  }
}
