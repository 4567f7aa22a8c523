package dev.cordon.cli.terminal;

import dev.cordon.platform.value.Invisible;

/** Writes out each character that could steer a terminal or hide from a reader. */
public final class Inert {
  private Inert() {}

  /** The text as one line that shows all that it holds. Tabs stay. */
  public static String line(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      if (!Invisible.is(c)) {
        shown.appendCodePoint(c);
      } else {
        shown.append(escape(c));
      }
      i += Character.charCount(c);
    }
    return shown.toString();
  }

  private static String escape(int c) {
    return switch (c) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case 0x1b -> "\\e";
      default -> "\\u{" + Integer.toHexString(c) + "}";
    };
  }
}
