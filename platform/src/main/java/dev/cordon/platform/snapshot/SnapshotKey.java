package dev.cordon.platform.snapshot;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cordon.platform.disk.StoredKey;
import dev.cordon.platform.value.Digest;
import dev.cordon.platform.value.Hmac;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.spec.SecretKeySpec;

/** The secret from which each pack's key and each shared pack's name are derived. */
final class SnapshotKey {
  private static final SecureRandom RANDOM = new SecureRandom();

  private final byte[] secret;

  /** Reads the key in a file, and makes it if it is missing. */
  SnapshotKey(Path file) throws IOException {
    secret =
        new StoredKey(file, "snapshot", "put it back, or delete it and lose every snapshot")
            .readOrMake();
  }

  static byte[] random(int length) {
    byte[] bytes = new byte[length];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  SecretKeySpec ofPack(byte[] salt) {
    return new SecretKeySpec(derive("pack", salt), "AES");
  }

  /** The same for the same bytes, and no help to someone who guesses at them. */
  String nameOf(Digest content) {
    return HexFormat.of().formatHex(derive("name", content.bytes()), 0, 16);
  }

  private byte[] derive(String purpose, byte[] input) {
    return Hmac.sha256(secret, purpose.getBytes(US_ASCII), input);
  }
}
