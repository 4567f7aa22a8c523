package dev.cordon.policy.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads one {@code [[ ... ]]}, and marks the operands that Bash evaluates as arithmetic. */
final class Conditions {
  private static final Set<String> NUMERIC = Set.of("-eq", "-ne", "-lt", "-le", "-gt", "-ge");
  private static final Set<String> OTHER = Set.of("=", "==", "!=", "=~", "-nt", "-ot", "-ef");

  private final Cursor in;
  private final Parser parser;
  private final List<Word> words = new ArrayList<>();

  Conditions(Cursor in, Parser parser) {
    this.in = in;
    this.parser = parser;
  }

  List<Word> read() {
    in.markBashOnly();
    expression();
    in.expectKeyword("]]");
    return words;
  }

  private List<Word> expression() {
    do {
      term();
      parser.skipLines();
    } while (in.accept("&&") || in.accept("||"));
    return words;
  }

  private void term() {
    do {
      parser.skipLines();
    } while (in.acceptKeyword("!"));
    if (in.accept("(")) {
      in.nested(this::expression);
      in.expect(")");
      return;
    }
    Word first = operand();
    if (first.bare().filter(text -> text.matches("-[a-hknoprstuvwxzGLNORS]")).isPresent()) {
      Word operand = operand();
      boolean mayIndex =
          first.bare().orElseThrow().equals("-v")
              && operand.literal().filter(name -> name.matches("\\w+")).isEmpty();
      words.add(mayIndex ? evaluated(operand) : operand);
      return;
    }
    in.skipBlanks();
    if (in.atKeyword("]]") || in.at("&&") || in.at("||") || in.at(")")) {
      words.add(first);
    } else {
      comparison(first);
    }
  }

  private void comparison(Word left) {
    if (!in.atProcess() && (in.accept("<") || in.accept(">"))) {
      words.addAll(List.of(left, operand()));
      return;
    }
    String operator = operand().bare().orElse("");
    if (NUMERIC.contains(operator)) {
      words.addAll(List.of(evaluated(left), evaluated(operand())));
    } else if (OTHER.contains(operator) && !in.atKeyword("]]")) {
      words.addAll(List.of(left, parser.words().pattern(operator.equals("=~"))));
    } else {
      throw in.expected("a comparison");
    }
  }

  private Word operand() {
    if (in.atKeyword("]]")) {
      throw in.expected("an operand");
    }
    return parser.words().required();
  }

  private static Word evaluated(Word word) {
    return Word.of(new Word.Arithmetic(word));
  }
}
