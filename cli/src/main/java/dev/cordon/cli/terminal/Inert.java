package dev.cordon.cli.terminal;

/** Writes out each character that could steer a terminal or hide from a reader. */
public final class Inert {
  /** Characters that draw nothing, though Unicode files them as letters, marks or symbols. */
  private static final int[][] BLANKS = {
    {0x034f, 0x034f}, {0x115f, 0x1160}, {0x17b4, 0x17b5}, {0x180b, 0x180f}, {0x2065, 0x2065},
    {0x2800, 0x2800}, {0x3164, 0x3164}, {0xfe00, 0xfe0f}, {0xffa0, 0xffa0}, {0xfff0, 0xfff8},
    {0xe0000, 0xe0fff}
  };

  private Inert() {}

  /** The text as one line that shows all that it holds. Tabs stay. */
  public static String line(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      if (isPlain(c)) {
        shown.appendCodePoint(c);
      } else {
        shown.append(escape(c));
      }
      i += Character.charCount(c);
    }
    return shown.toString();
  }

  private static boolean isPlain(int c) {
    if (c < 0x80) {
      return c == '\t' || (c >= ' ' && c != 0x7f);
    }
    for (int[] range : BLANKS) {
      if (c >= range[0] && c <= range[1]) {
        return false;
      }
    }
    int type = Character.getType(c);
    // To a shell, a space that is not ASCII's is part of a word, so it must not look like a gap.
    return !Character.isSpaceChar(c)
        && type != Character.CONTROL
        && type != Character.FORMAT
        && type != Character.SURROGATE;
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
