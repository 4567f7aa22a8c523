package dev.cordon.review.page.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A command's output. Six colours, all of which can be read, are obeyed. Other styles are dropped,
 * and every other escape is left in the text, to be written out: none can move, erase or hide.
 */
public final class TerminalText {
  private static final Pattern STYLE = Pattern.compile("\\e\\[([0-9;]{0,40})m");
  private static final List<String> COLOURS =
      List.of("", "red", "green", "yellow", "blue", "magenta", "cyan", "", "", "");

  private TerminalText() {}

  public static Styled of(String output) {
    // What a terminal would write over stays, on a line of its own.
    String text = output.replace("\r\n", "\n").replace("\r", "\r\n");
    List<Styled.Piece> pieces = new ArrayList<>();
    String colour = "";
    int from = 0;
    for (Matcher style = STYLE.matcher(text); style.find(); from = style.end()) {
      pieces.add(new Styled.Piece(text.substring(from, style.start()), colour));
      colour = colourAfter(style.group(1), colour);
    }
    pieces.add(new Styled.Piece(text.substring(from), colour));
    pieces.removeIf(piece -> piece.text().isEmpty());
    return new Styled(pieces);
  }

  private static String colourAfter(String codes, String before) {
    String colour = before;
    for (String code : codes.split(";", -1)) {
      if (code.equals("38") || code.equals("48")) {
        return ""; // The numbers that follow name a colour, and are no codes.
      }
      if (code.matches("0*")) {
        colour = "";
      } else if (code.matches("[39]\\d")) {
        colour = COLOURS.get(code.charAt(1) - '0');
      }
    }
    return colour;
  }
}
