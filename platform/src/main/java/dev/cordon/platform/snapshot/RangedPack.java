package dev.cordon.platform.snapshot;

import dev.cordon.platform.blob.s3.Bucket;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** A pack in a bucket, read a window at a time, so that a diff fetches little but what differs. */
final class RangedPack implements Pack {
  private static final int WINDOW_BYTES = 512 << 10;

  private final Bucket bucket;
  private final Bucket.Entry object;
  private byte[] window = {};
  private long start;

  RangedPack(Bucket bucket, Bucket.Entry object) {
    this.bucket = bucket;
    this.object = object;
  }

  @Override
  public int read(ByteBuffer buffer, long offset) throws IOException {
    if (offset < 0 || offset >= object.size()) {
      return -1;
    }
    if (offset < start || offset >= start + window.length) {
      try (InputStream in = bucket.open(object.key(), offset, WINDOW_BYTES)) {
        window = in.readNBytes(WINDOW_BYTES);
      }
      start = offset;
    }
    int from = (int) (offset - start);
    int length = Math.min(buffer.remaining(), window.length - from);
    buffer.put(window, from, length);
    return length == 0 ? -1 : length;
  }

  @Override
  public void close() {}
}
