package dev.cordon.platform.value;

/** Knows the characters that hide from a reader, turn text around, or steer a terminal. */
public final class Invisible {
  /** Characters that draw nothing, though Unicode files them as letters, marks or symbols. */
  private static final int[][] BLANKS = {
    {0x034f, 0x034f}, {0x115f, 0x1160}, {0x17b4, 0x17b5}, {0x180b, 0x180f}, {0x2065, 0x2065},
    {0x2800, 0x2800}, {0x3164, 0x3164}, {0xfe00, 0xfe0f}, {0xffa0, 0xffa0}, {0xfff0, 0xfff8},
    {0xe0000, 0xe0fff}
  };

  private Invisible() {}

  /** Whether a code point must be written out to be seen. A line feed must, and a tab need not. */
  public static boolean is(int c) {
    if (c < 0x80) {
      return c != '\t' && (c < ' ' || c == 0x7f);
    }
    for (int[] range : BLANKS) {
      if (c >= range[0] && c <= range[1]) {
        return true;
      }
    }
    int type = Character.getType(c);
    // To a shell, a space that is not ASCII's is part of a word, so it must not look like a gap.
    return Character.isSpaceChar(c)
        || type == Character.CONTROL
        || type == Character.FORMAT
        || type == Character.SURROGATE;
  }
}
