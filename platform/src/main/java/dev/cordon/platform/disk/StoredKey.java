package dev.cordon.platform.disk;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * A file whose one line is {@code cordon-KIND-key-1:} and 256 random bits in hex.
 *
 * @param ifDamaged what its owner can do when it holds no key
 */
public record StoredKey(Path file, String kind, String ifDamaged) {
  private static final int VERSION = 1;

  /** Reads the key, and first makes it if the file is missing. */
  public byte[] readOrMake() throws IOException {
    byte[] random = new byte[32];
    new SecureRandom().nextBytes(random);
    Disk.create(file, (prefix() + HexFormat.of().formatHex(random) + "\n").getBytes(US_ASCII));
    return read();
  }

  public byte[] read() throws IOException {
    String text = new String(Files.readAllBytes(file), US_ASCII).strip();
    if (text.matches(prefix() + "[0-9a-f]{64}")) {
      return HexFormat.of().parseHex(text.substring(prefix().length()));
    }
    if (!text.startsWith(prefix()) && text.matches("(?s)cordon-" + kind + "-key-[0-9]+:.*")) {
      throw new IOException(file + " is of another version; use the Cordon that wrote it");
    }
    throw new IOException(file + " holds no usable key; " + ifDamaged);
  }

  private String prefix() {
    return "cordon-" + kind + "-key-" + VERSION + ":";
  }
}
