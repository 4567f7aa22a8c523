package dev.cordon.platform.value;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A SHA-256 digest, written as {@code sha256:} and 64 hex digits. */
public record Digest(String hex) {
  private static final String PREFIX = "sha256:";

  public Digest {
    if (!isHex(hex, 64)) {
      throw new IllegalArgumentException("a digest has 64 lower-case hex digits");
    }
  }

  /** Whether text is so many lower-case hex digits. A snapshot asks for each file, so no regex. */
  public static boolean isHex(String text, int digits) {
    for (int i = 0; i < text.length(); i++) {
      char digit = text.charAt(i);
      if ((digit < '0' || digit > '9') && (digit < 'a' || digit > 'f')) {
        return false;
      }
    }
    return text.length() == digits;
  }

  /** Reads the written form. */
  public static Digest parse(String text) {
    if (!text.startsWith(PREFIX)) {
      throw new IllegalArgumentException("a digest starts with " + PREFIX);
    }
    return new Digest(text.substring(PREFIX.length()));
  }

  public static Digest of(byte[] bytes) {
    MessageDigest hash = newHash();
    hash.update(bytes);
    return finish(hash);
  }

  /** The digest of text in UTF-8. */
  public static Digest of(String text) {
    return of(text.getBytes(StandardCharsets.UTF_8));
  }

  /** A hash to feed piece by piece and hand to {@link #finish}. */
  public static MessageDigest newHash() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }

  public static Digest finish(MessageDigest hash) {
    return new Digest(HexFormat.of().formatHex(hash.digest()));
  }

  public byte[] bytes() {
    return HexFormat.of().parseHex(hex);
  }

  @Override
  public String toString() {
    return PREFIX + hex;
  }
}
