package dev.cordon.platform.snapshot;

import dev.cordon.platform.value.Digest;
import java.io.IOException;

/**
 * Where some bytes are kept, and what they must be. The root of a snapshot is one of these.
 *
 * @param pack the name of a file among its owner's packs
 */
public record Stored(String pack, long offset, long size, Digest digest) {

  public Stored {
    if (!isPack(pack) || offset < 0 || size < 0) {
      throw new IllegalArgumentException("that is no place in a snapshot");
    }
  }

  static boolean isPack(String name) {
    return Digest.isHex(name, 32);
  }

  /** Reads the written form, which a node may have made up. */
  public static Stored parse(String text) throws IOException {
    String[] parts = text.split("-", -1);
    try {
      if (parts.length == 4) {
        return new Stored(
            parts[0], Long.parseLong(parts[1]), Long.parseLong(parts[2]), new Digest(parts[3]));
      }
    } catch (IllegalArgumentException e) {
      throw new DamagedSnapshot("its root cannot be read", e);
    }
    throw new DamagedSnapshot("its root cannot be read", null);
  }

  @Override
  public String toString() {
    return pack + "-" + offset + "-" + size + "-" + digest.hex();
  }
}
