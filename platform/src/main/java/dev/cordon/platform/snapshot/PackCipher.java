package dev.cordon.platform.snapshot;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * The encryption of one pack. A pack is a version, a random salt that gives it a key of its own,
 * and frames under AES-256-GCM. A frame's nonce is its offset, so none repeats and none can be
 * moved.
 */
final class PackCipher {
  static final int FRAME_BYTES = 64 * 1024;
  static final int TAG_BYTES = 16;

  private static final byte[] VERSION = "cordon snapshot 1\n".getBytes(US_ASCII);
  private static final int SALT_BYTES = 32;
  static final int HEADER_BYTES = VERSION.length + SALT_BYTES;

  private final SecretKeySpec key;
  private final Cipher cipher;

  PackCipher(SnapshotKey secret, byte[] header) throws DamagedSnapshot {
    if (!Arrays.equals(header, 0, VERSION.length, VERSION, 0, VERSION.length)) {
      throw new DamagedSnapshot("it was written by another version of Cordon", null);
    }
    key = secret.ofPack(Arrays.copyOfRange(header, VERSION.length, HEADER_BYTES));
    try {
      cipher = Cipher.getInstance("AES/GCM/NoPadding");
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java runtime has AES-GCM", e);
    }
  }

  static byte[] newHeader() {
    return ByteBuffer.allocate(HEADER_BYTES)
        .put(VERSION)
        .put(SnapshotKey.random(SALT_BYTES))
        .array();
  }

  /**
   * Encrypts or decrypts the frame at an offset, and returns how many bytes it put in {@code to}.
   */
  int apply(int mode, long offset, byte[] from, int length, byte[] to) throws DamagedSnapshot {
    byte[] nonce = ByteBuffer.allocate(12).putLong(offset).array();
    try {
      cipher.init(mode, key, new GCMParameterSpec(8 * TAG_BYTES, nonce));
      return cipher.doFinal(from, 0, length, to);
    } catch (GeneralSecurityException e) {
      throw new DamagedSnapshot("it was changed, or was made with another key", e);
    }
  }
}
