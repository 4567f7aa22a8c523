package dev.cordon.platform.snapshot;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A pack's encrypted bytes, wherever they are. */
interface Pack extends Closeable {
  /** Finds an owner's packs by name. */
  @FunctionalInterface
  interface Finder {
    /** Throws {@link NoSuchFileException} for one that is not there. */
    Pack open(String name) throws IOException;
  }

  /** Reads some bytes, and says how many: -1 at or past the end. */
  int read(ByteBuffer buffer, long offset) throws IOException;

  static Pack of(Path path) throws IOException {
    FileChannel file = FileChannel.open(path);
    return new Pack() {
      @Override
      public int read(ByteBuffer buffer, long offset) throws IOException {
        return file.read(buffer, offset);
      }

      @Override
      public void close() throws IOException {
        file.close();
      }
    };
  }
}
