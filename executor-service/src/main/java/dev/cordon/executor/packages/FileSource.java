package dev.cordon.executor.packages;

import java.io.IOException;
import java.io.InputStream;

/** Opens files of a sandbox. */
@FunctionalInterface
public interface FileSource {
  /** {@code path} is absolute, or relative to the checkout. */
  InputStream open(String path) throws IOException;

  /** A file's bytes, unless there are more than {@code most}. */
  default byte[] read(String path, int most) throws IOException {
    try (InputStream in = open(path)) {
      byte[] bytes = in.readNBytes(most + 1);
      if (bytes.length > most) {
        throw new IOException(path + " is too large");
      }
      return bytes;
    }
  }
}
