package dev.cordon.gateway.git;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A word or an operator of a command's text. Nothing is decided by these: a text that is misread
 * only keeps its login on the record, or has its clone go unnoticed.
 *
 * @param value a word without its quotes; none for an operator, or if the shell would expand it
 */
record ShellToken(int start, int end, String text, Optional<String> value) {
  private static final String OPERATORS = ";&|<>()\n";
  private static final List<String> BEYOND_US = List.of("<<", "$(", "$'", "`");

  boolean isOperator() {
    return OPERATORS.indexOf(text.charAt(0)) >= 0;
  }

  boolean is(String word) {
    return value.filter(word::equals).isPresent();
  }

  /** The tokens up to the first here-document or substitution, inside which quotes differ. */
  static List<ShellToken> split(String text) {
    List<ShellToken> tokens = new ArrayList<>();
    int at = 0;
    while (at < text.length() && !isBeyondUs(text, at)) {
      char first = text.charAt(at);
      if (first == ' ' || first == '\t') {
        at++;
      } else if (text.startsWith("\\\n", at)) {
        at += 2;
      } else if (first == '#') {
        at = text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at);
      } else if (OPERATORS.indexOf(first) >= 0) {
        int end = at + (text.startsWith("&&", at) || text.startsWith("||", at) ? 2 : 1);
        tokens.add(new ShellToken(at, end, text.substring(at, end), Optional.empty()));
        at = end;
      } else {
        Optional<ShellToken> word = word(text, at);
        word.ifPresent(tokens::add);
        at = word.map(ShellToken::end).orElse(text.length());
      }
    }
    return tokens;
  }

  private static Optional<ShellToken> word(String text, int start) {
    StringBuilder value = new StringBuilder();
    boolean expands = false;
    char quote = 0;
    int at = start;
    for (; at < text.length(); at++) {
      char next = text.charAt(at);
      if (quote == 0 && (next == ' ' || next == '\t' || OPERATORS.indexOf(next) >= 0)) {
        break;
      }
      if (quote != 0 && next == quote) {
        quote = 0;
      } else if (quote == '\'') {
        value.append(next);
      } else if (next != '<' && isBeyondUs(text, at)) {
        return Optional.empty();
      } else if (next == '\\' && at + 1 < text.length()) {
        char escaped = text.charAt(++at);
        if (escaped != '\n') {
          value.append(quote == 0 || "$`\"\\".indexOf(escaped) >= 0 ? "" : "\\").append(escaped);
        }
      } else if (quote == 0 && (next == '\'' || next == '"')) {
        quote = next;
      } else {
        expands |= next == '$' || (quote == 0 && "*?[{".indexOf(next) >= 0);
        value.append(next);
      }
    }
    return quote != 0
        ? Optional.empty()
        : Optional.of(
            new ShellToken(
                start,
                at,
                text.substring(start, at),
                expands ? Optional.empty() : Optional.of(value.toString())));
  }

  private static boolean isBeyondUs(String text, int at) {
    return BEYOND_US.stream().anyMatch(start -> text.startsWith(start, at));
  }
}
