package dev.cordon.review.markup;

import java.util.regex.Pattern;

/** Takes from text what a terminal or a forge would act on, even where no markup is read. */
public final class Plain {
  private static final Pattern CLOSES =
      Pattern.compile(
          "(?i)\\b((?:clos|resolv)(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|implement(?:s|ed|ing)?)"
              + "(?=:?\\s{1,80}+(?:issues? {1,80}+)?\\S{0,400}?"
              + "(?:#\\d|/(?:issues|work_items)/|[a-z]-\\d))");
  private static final Pattern SKIPS_CI =
      Pattern.compile("(?i)\\[((?:skip|no)[ _-](?:ci|actions)|(?:ci|actions)[ _-]skip)]");

  private Plain() {}

  /** Text whose control, invisible and direction-changing characters are written as codes. */
  public static String visible(String text) {
    StringBuilder shown = new StringBuilder();
    text.replace("\r\n", "\n")
        .codePoints()
        .forEach(c -> shown.append(hides(c) ? "<U+%04X>".formatted(c) : Character.toString(c)));
    return shown.toString();
  }

  /**
   * Visible text that closes no issue and skips no pipeline. Forges look for those words in raw
   * text, and a squash copies a pull request's text into a commit.
   */
  public static String harmless(String text) {
    String unclosed = CLOSES.matcher(visible(text)).replaceAll("$1 ·");
    return SKIPS_CI.matcher(unclosed).replaceAll("($1)");
  }

  /** A harmless line that mentions nobody, for a title or a commit's subject. */
  public static String title(String line) {
    return harmless(line).replace('\n', ' ').replace('\t', ' ').replace('@', '＠');
  }

  private static boolean hides(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL -> c != '\n' && c != '\t';
      case Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      default -> false;
    };
  }
}
