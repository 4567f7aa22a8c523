package dev.cordon.platform.network;

/** Patterns with stars, matched in time that no text can blow up. */
public final class Wildcard {
  private Wildcard() {}

  /** A star stands for any characters. */
  public static boolean name(String pattern, String text) {
    return matches(pattern, text, false);
  }

  /** A star stays within one segment and two do not; {@code /a/**} covers {@code /a} too. */
  public static boolean path(String pattern, String path) {
    return matches(pattern, path, true)
        || (pattern.endsWith("/**") && matches(pattern, path + "/", true));
  }

  private static boolean matches(String pattern, String text, boolean segments) {
    boolean[] reached = new boolean[text.length() + 1];
    reached[0] = true;
    for (int at = 0; at < pattern.length(); at++) {
      char symbol = pattern.charAt(at);
      if (symbol == '*') {
        boolean crosses = !segments || pattern.startsWith("**", at);
        for (int i = 0; i < text.length(); i++) {
          reached[i + 1] |= reached[i] && (crosses || text.charAt(i) != '/');
        }
      } else {
        for (int i = text.length(); i > 0; i--) {
          reached[i] = reached[i - 1] && text.charAt(i - 1) == symbol;
        }
        reached[0] = false;
      }
    }
    return reached[text.length()];
  }
}
