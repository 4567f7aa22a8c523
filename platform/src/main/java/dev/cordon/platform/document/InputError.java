package dev.cordon.platform.document;

import dev.cordon.platform.value.Invisible;

/** Input that cannot be used. The message reads {@code file:line: what, and what to do}. */
public final class InputError extends RuntimeException {
  private static final int LONGEST_QUOTE = 80;

  private final String file;
  private final int line;
  private final String problem;

  /**
   * Names a problem and its place.
   *
   * @param line counted from 1
   */
  public InputError(String file, int line, String problem) {
    super(printable(file + ":" + line + ": " + problem));
    this.file = file;
    this.line = line;
    this.problem = printable(problem);
  }

  public String file() {
    return file;
  }

  public int line() {
    return line;
  }

  /** The message without its file and line. */
  public String problem() {
    return problem;
  }

  /** Someone's text for use in a message: in quotes, short, on one line, and safe to print. */
  public static String quote(String text) {
    boolean fits = text.codePointCount(0, text.length()) <= LONGEST_QUOTE;
    String shown =
        fits ? text : text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE)) + "...";
    return "'" + printable(shown) + "'";
  }

  private static String printable(String text) {
    StringBuilder shown = new StringBuilder();
    text.codePoints().forEach(c -> shown.append(isVisible(c) ? Character.toString(c) : escape(c)));
    return shown.toString();
  }

  private static String escape(int c) {
    return c == '\n' ? "\\n" : String.format("\\u%04x", c);
  }

  private static boolean isVisible(int c) {
    return c != '\t' && !Invisible.is(c);
  }
}
