package dev.cordon.review.page.text;

import dev.cordon.platform.value.Invisible;
import gg.jte.Content;
import gg.jte.TemplateOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text in pieces, each with the style sheet's classes. Its line feeds break lines. */
public record Styled(List<Piece> pieces) implements Content {
  private static final Pattern NOT_ASCII = Pattern.compile("[^\\x00-\\x7f]++");

  /**
   * Some of the text.
   *
   * @param style class names, which never come from outside; empty for none
   */
  public record Piece(String text, String style) {}

  /** Prose, or a file, whichever way its lines end. */
  public static Styled lines(String text) {
    return new Styled(List.of(new Piece(text.replace("\r\n", "\n"), "")));
  }

  /** Text that is to be approved. All that is not ASCII is marked, since it may pass for ASCII. */
  public static Styled exact(String text) {
    List<Piece> pieces = new ArrayList<>();
    int from = 0;
    for (Matcher foreign = NOT_ASCII.matcher(text); foreign.find(); from = foreign.end()) {
      pieces.add(new Piece(text.substring(from, foreign.start()), ""));
      pieces.add(new Piece(foreign.group(), "foreign"));
    }
    pieces.add(new Piece(text.substring(from), ""));
    return new Styled(pieces);
  }

  /** How many of a text's characters a reader could miss or mistake. */
  public static long suspects(String text) {
    return text.codePoints().filter(c -> c > 0x7f || (c != '\n' && Invisible.is(c))).count();
  }

  @Override
  public void writeTo(TemplateOutput output) {
    for (Piece piece : pieces) {
      boolean styled = !piece.style().isEmpty();
      if (styled) {
        output.writeContent("<span class=\"" + piece.style() + "\">");
      }
      String separator = "";
      for (String line : piece.text().split("\n", -1)) {
        output.writeContent(separator);
        output.writeUserContent(line);
        separator = "\n";
      }
      if (styled) {
        output.writeContent("</span>");
      }
    }
  }
}
