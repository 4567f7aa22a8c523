package dev.cordon.review.markup;

import dev.cordon.platform.value.Digest;
import dev.cordon.platform.value.Excerpt;
import java.util.regex.Pattern;

/** A tracker's way of writing. Others' text goes only through {@link #code} or {@link #block}. */
public enum Markup {
  /** GitHub's and GitLab's. Neither reads a mention, a reference or a tag inside code. */
  MARKDOWN {
    @Override
    public String code(String text) {
      String line = Plain.harmless(Excerpt.of(text, LINE_CHARS)).replace("\n", "<U+000A>");
      String ticks = ticksAround(line, 1);
      boolean padded = line.isEmpty() || ticks.length() > 1 || !line.equals(line.strip());
      return padded ? ticks + " " + line + " " + ticks : ticks + line + ticks;
    }

    /** Lines are indented, since GitLab can take one that starts with a slash for a command. */
    @Override
    public String block(String text) {
      String lines = Plain.harmless(Excerpt.of(text, BLOCK_CHARS));
      String fence = ticksAround(lines, 3);
      return fence + "text\n " + lines.replace("\n", "\n ") + "\n" + fence;
    }

    @Override
    String anchor(String label, String url) {
      return "[" + label + "](" + url + ")";
    }

    @Override
    public String marked(String mark, String text) {
      return "<!-- " + mark + " -->\n\n" + text;
    }
  },

  /** Jira's wiki markup, which reads nothing inside {@code noformat} but that block's end. */
  JIRA {
    @Override
    public String code(String text) {
      return block(Excerpt.of(text, LINE_CHARS));
    }

    @Override
    public String block(String text) {
      String lines = Plain.visible(Excerpt.of(text, BLOCK_CHARS));
      return "{noformat}\n" + lines.replaceAll("(?i)\\{(?=noformat)", "{ ") + "\n{noformat}";
    }

    @Override
    String anchor(String label, String url) {
      return "[" + label + "|" + url + "]";
    }

    @Override
    public String marked(String mark, String text) {
      return text + "\n\n(" + mark + ")";
    }
  };

  private static final int LINE_CHARS = 300;
  private static final int BLOCK_CHARS = 4000;
  private static final String MARK = "cordon-notice-";
  private static final Pattern MARKED =
      Pattern.compile("\\A<!-- " + MARK + "|\\(" + MARK + "\\p{XDigit}+\\)\\s*\\z");
  private static final Pattern TICKS = Pattern.compile("`+");
  private static final Pattern SAFE_URL = Pattern.compile("https?://[\\w.:/%?#&=+~-]{1,2000}");

  /** Anyone's text, on one line. */
  public abstract String code(String text);

  /** Anyone's text, as a paragraph of its own. */
  public abstract String block(String text);

  /** A whole comment, with the mark by which it is found again. */
  public abstract String marked(String mark, String text);

  abstract String anchor(String label, String url);

  /** A link with Cordon's own label. A URL that could break out of a link is shown as text. */
  public String link(String label, String url) {
    return SAFE_URL.matcher(url).matches() ? anchor(label, url) : label + " at " + code(url);
  }

  /** The mark of the one comment that is written for an occasion. */
  public static String markOf(String occasion) {
    return MARK + Digest.of(occasion).hex().substring(0, 16);
  }

  /** Whether a comment is one that Cordon wrote. */
  public static boolean isMarked(String comment) {
    return MARKED.matcher(comment).find();
  }

  private static String ticksAround(String text, int least) {
    int longest = TICKS.matcher(text).results().mapToInt(it -> it.group().length()).max().orElse(0);
    return "`".repeat(Math.max(least, longest + 1));
  }
}
