package dev.cordon.review.page.diff;

import dev.cordon.review.page.text.Styled;
import dev.cordon.review.page.text.Styled.Piece;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Colours the lines of one side of a hunk, in one pass over each. A hunk starts anywhere in its
 * file, so the colours are a guess; the pieces always add up to the line.
 */
public final class Highlighter {
  private final Optional<Language> language;
  private boolean inComment;

  private Highlighter(Optional<Language> language) {
    this.language = language;
  }

  static Highlighter of(String path) {
    return new Highlighter(Language.of(path));
  }

  /** A whole file, in the language that its name tells. */
  public static Styled whole(String path, String text) {
    Highlighter highlighter = of(path);
    List<Piece> pieces = new ArrayList<>();
    for (String line : text.split("\n", -1)) {
      pieces.addAll(highlighter.line(line));
      pieces.add(new Piece("\n", ""));
    }
    return new Styled(pieces.subList(0, pieces.size() - 1));
  }

  List<Piece> line(String line) {
    boolean crlf = line.endsWith("\r");
    String text = crlf ? line.substring(0, line.length() - 1) : line;
    List<Piece> pieces = new ArrayList<>();
    int plain = 0;
    for (int at = 0; language.isPresent() && at < text.length(); ) {
      Piece token = token(language.get(), text, at);
      int end = at + token.text().length();
      if (!token.style().isEmpty()) {
        pieces.add(new Piece(text.substring(plain, at), ""));
        pieces.add(token);
        plain = end;
      }
      at = end;
    }
    pieces.add(new Piece(text.substring(plain), ""));
    if (crlf) {
      pieces.add(new Piece("\r", "eol"));
    }
    return pieces;
  }

  private Piece token(Language language, String text, int at) {
    char c = text.charAt(at);
    boolean apart = at == 0 || Character.isWhitespace(text.charAt(at - 1));
    if (inComment || (apart && starts(text, at, language.blockStart()))) {
      int close = text.indexOf(language.blockEnd(), inComment ? at : at + 2);
      inComment = close < 0;
      return new Piece(
          text.substring(at, inComment ? text.length() : close + language.blockEnd().length()),
          "comment");
    }
    if (apart && starts(text, at, language.lineComment())) {
      return new Piece(text.substring(at), "comment");
    }
    if (c == '"' || c == '\'' || c == '`') {
      int end = at + 1;
      while (end < text.length() && text.charAt(end) != c) {
        end += text.charAt(end) == '\\' ? 2 : 1;
      }
      return end >= text.length()
          ? new Piece(text.substring(at), "")
          : new Piece(
              text.substring(at, end + 1), isKey(language, text, end + 1) ? "key" : "string");
    }
    int end = at;
    while (end < text.length()
        && (Character.isLetterOrDigit(text.charAt(end))
            || text.charAt(end) == '_'
            || (language.hasKeys() && end > at && text.charAt(end) == '-'))) {
      end++;
    }
    String word = text.substring(at, Math.max(end, at + 1));
    if (end > at && isKey(language, text, end)) {
      return new Piece(word, "key");
    }
    if (language.keywords().contains(word)) {
      return new Piece(word, "keyword");
    }
    if (Character.isDigit(c)) {
      return new Piece(word, "number");
    }
    return new Piece(word, end > at && text.startsWith("(", end) ? "call" : "");
  }

  private static boolean isKey(Language language, String text, int end) {
    return language.hasKeys()
        && (text.startsWith("=", end)
            || text.startsWith(" =", end)
            || (text.startsWith(":", end) && !text.startsWith("://", end)));
  }

  private static boolean starts(String text, int at, String marker) {
    return !marker.isEmpty() && text.startsWith(marker, at);
  }
}
