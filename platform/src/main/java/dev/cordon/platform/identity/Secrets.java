package dev.cordon.platform.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.disk.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** The secrets that Cordon makes: 256 random bits, behind a prefix that a scanner can look for. */
public final class Secrets {
  private static final String PREFIX = "cordon_";
  private static final Pattern SHAPE = Pattern.compile(PREFIX + "[0-9a-f]{64}");
  private static final SecureRandom RANDOM = new SecureRandom();

  private Secrets() {}

  public static String make() {
    byte[] random = new byte[32];
    RANDOM.nextBytes(random);
    return of(HexFormat.of().formatHex(random));
  }

  /** The secret that has these 64 hexadecimal digits. */
  static String of(String digits) {
    return PREFIX + digits;
  }

  /** The secret in a file, which is made if it is missing. */
  public static String keptIn(Path file) throws IOException {
    Disk.create(file, (make() + "\n").getBytes(UTF_8));
    String secret = Files.readString(file).strip();
    if (isWeak(secret)) {
      throw new IOException(file + " holds no usable secret; delete it to get a new one");
    }
    return secret;
  }

  /** Whether Cordon could have made a text. */
  public static boolean hasOurShape(String text) {
    return SHAPE.matcher(text).matches();
  }

  /**
   * Whether a secret that an operator chose is plainly guessable. No test can tell that one is not.
   */
  public static boolean isWeak(String secret) {
    boolean repeats = (secret + secret).indexOf(secret, 1) < secret.length();
    return !secret.matches("[!-~]{32,}") || secret.chars().distinct().count() < 8 || repeats;
  }
}
