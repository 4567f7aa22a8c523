package dev.cordon.platform.snapshot;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.value.Digest;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import javax.crypto.Cipher;

/** A pack that is being written. Closing it drops it, unless it has been published. */
final class PackFile implements AutoCloseable {
  private final String name = HexFormat.of().formatHex(SnapshotKey.random(16));
  private final byte[] plain = new byte[PackCipher.FRAME_BYTES];
  private final byte[] sealed = new byte[PackCipher.FRAME_BYTES + PackCipher.TAG_BYTES];
  private final Path draft;
  private final PackCipher cipher;
  private final OutputStream out;
  private long offset = PackCipher.HEADER_BYTES;

  PackFile(Path folder, SnapshotKey key) throws IOException {
    byte[] header = PackCipher.newHeader();
    cipher = new PackCipher(key, header);
    draft = Files.createTempFile(folder, ".draft", null);
    out = new BufferedOutputStream(Files.newOutputStream(draft), 1 << 17);
    out.write(header);
  }

  String name() {
    return name;
  }

  /** Adds a stream's bytes, up to a limit, since a file may be growing. */
  Stored add(InputStream in, long limit) throws IOException {
    MessageDigest hash = Digest.newHash();
    long start = offset;
    long size = 0;
    for (int read = plain.length; read == plain.length && size < limit; size += read) {
      read = in.readNBytes(plain, 0, (int) Math.min(plain.length, limit - size));
      if (read > 0) {
        hash.update(plain, 0, read);
        int length = cipher.apply(Cipher.ENCRYPT_MODE, offset, plain, read, sealed);
        out.write(sealed, 0, length);
        offset += length;
      }
    }
    return new Stored(name, start, size, Digest.finish(hash));
  }

  void publish(Path target) throws IOException {
    out.close();
    Disk.publish(draft, target);
  }

  @Override
  public void close() throws IOException {
    try {
      out.close();
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
