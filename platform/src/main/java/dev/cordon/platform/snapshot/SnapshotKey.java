package dev.cordon.platform.snapshot;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.value.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The secret from which each pack's key and each shared pack's name are derived. */
final class SnapshotKey {
  private static final String HMAC = "HmacSHA256";
  private static final String PREFIX = "cordon-snapshot-key-1:";
  private static final SecureRandom RANDOM = new SecureRandom();

  private final SecretKeySpec secret;

  /** Reads the key in a file, and makes it if it is missing. */
  SnapshotKey(Path file) throws IOException {
    Disk.create(file, (PREFIX + HexFormat.of().formatHex(random(32)) + "\n").getBytes(US_ASCII));
    String text = new String(Files.readAllBytes(file), US_ASCII).strip();
    if (!text.matches(PREFIX + "[0-9a-f]{64}")) {
      throw new IOException(
          file + " holds no usable key; put it back, or delete it and lose every snapshot");
    }
    secret = new SecretKeySpec(HexFormat.of().parseHex(text.substring(PREFIX.length())), HMAC);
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
    try {
      Mac mac = Mac.getInstance(HMAC);
      mac.init(secret);
      mac.update(purpose.getBytes(US_ASCII));
      return mac.doFinal(input);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java runtime has " + HMAC, e);
    }
  }
}
