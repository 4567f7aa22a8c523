package dev.cordon.platform.blob;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Keeps a large blob from filling the disk. One under a mebibyte always passes. */
@FunctionalInterface
public interface Room {
  /** Throws if the disk is too full for files. */
  void require() throws IOException;

  /** A stream that asks again after each mebibyte. */
  default OutputStream guard(OutputStream file) {
    return new FilterOutputStream(file) {
      private long unasked;

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        unasked += length;
        if (unasked >= 1 << 20) {
          require();
          unasked = 0;
        }
        out.write(bytes, offset, length);
      }
    };
  }
}
