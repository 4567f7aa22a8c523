package dev.cordon.platform.value;

/** Shortens text for a message or a summary. */
public final class Excerpt {
  private Excerpt() {}

  /** At most {@code limit} characters of text, with an ellipsis where it was cut. */
  public static String of(String text, int limit) {
    if (text.codePointCount(0, text.length()) <= limit) {
      return text;
    }
    return text.substring(0, text.offsetByCodePoints(0, limit - 1)) + "…";
  }
}
