package dev.cordon.policy.shell;

import dev.cordon.policy.shell.Word.Arithmetic;
import dev.cordon.policy.shell.Word.Flow;
import dev.cordon.policy.shell.Word.Parameter;
import dev.cordon.policy.shell.Word.Part;
import dev.cordon.policy.shell.Word.Substitution;
import dev.cordon.policy.shell.Word.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads what follows a dollar sign or a backtick. */
final class Expansions {
  private static final String SPECIAL = "@*#?-$!0123456789";

  private final Cursor in;
  private final Parser parser;

  Expansions(Cursor in, Parser parser) {
    this.in = in;
    this.parser = parser;
  }

  Part dollar(boolean quoted) {
    Optional<Arithmetic> arithmetic = doubleParentheses();
    if (arithmetic.isPresent()) {
      return arithmetic.get();
    }
    if (in.accept("(")) {
      return new Substitution(Flow.OUTPUT, parser.substitution(), quoted);
    }
    if (in.accept("[")) {
      in.markBashOnly();
      return subscript();
    }
    if (in.accept("{")) {
      return in.nested(() -> braced(quoted));
    }
    String name = SPECIAL.indexOf(in.peek()) >= 0 ? String.valueOf(in.next()) : in.name();
    return name.isEmpty()
        ? new Word.Text("$", quoted)
        : new Parameter(name, Use.READ, Word.EMPTY, quoted && !name.equals("@"));
  }

  /** Bash finds the closing backtick first, takes one level of escapes off, and parses the rest. */
  Part backticks(boolean quoted, String escapable) {
    StringBuilder text = new StringBuilder();
    for (char c = in.next(); c != '`'; c = in.next()) {
      if (c == Cursor.END) {
        throw in.expected("a closing backtick");
      }
      text.append(c == '\\' && escapable.indexOf(in.peekRaw()) >= 0 ? in.nextRaw() : c);
    }
    List<Statement> body = new ArrayList<>();
    new Parser(in.over(text.toString())).whole(body);
    return new Substitution(Flow.OUTPUT, body, quoted);
  }

  /** Reads {@code ((...))}. Empty, with nothing taken, if the parentheses close one by one. */
  Optional<Arithmetic> doubleParentheses() {
    int start = in.position();
    if (in.accept("((")) {
      Word expression = in.nested(() -> balanced('(', ')'));
      if (in.accept(")")) {
        return Optional.of(new Arithmetic(expression));
      }
    }
    in.rewind(start);
    return Optional.empty();
  }

  /** Reads what follows an opening square bracket. */
  Arithmetic subscript() {
    return new Arithmetic(in.nested(() -> balanced('[', ']')));
  }

  private Word balanced(char open, char close) {
    Parts parts = new Parts();
    int depth = 0;
    while (depth > 0 || !in.accept(String.valueOf(close))) {
      if (in.peek() == Cursor.END) {
        throw in.expected("'" + close + "'");
      }
      if (in.peek() == open || in.peek() == close) {
        depth += in.peek() == open ? 1 : -1;
      }
      expandedDespiteQuotes(parts, String.valueOf(close));
    }
    return parts.word();
  }

  private Part braced(boolean quoted) {
    boolean length = !in.at("#}") && in.accept("#");
    boolean indirect = !length && !in.at("!}") && in.accept("!");
    String name = bracedName();
    Parts operand = new Parts();
    boolean many = in.accept("[@]") || (indirect && in.at("@}"));
    boolean whole = many || in.accept("[*]") || (indirect && in.at("*}"));
    if (!whole && in.accept("[")) {
      Arithmetic subscript = subscript();
      if (subscript.expression().parts().stream()
          .anyMatch(part -> part instanceof Word.Text text && text.text().contains("}"))) {
        throw in.expected("']'");
      }
      operand.add(subscript);
    }
    Use use = length ? Use.LENGTH : Use.READ;
    boolean listsNames = whole && Stream.of("}", "@}", "*}").anyMatch(in::at);
    if ((indirect && !listsNames) || in.at("@P")) {
      use = Use.EVALUATE;
    } else if (in.at("=") || in.at(":=")) {
      use = Use.ASSIGN;
    }
    if (Stream.of(":-", ":=", ":?", ":+").noneMatch(in::at) && in.accept(":")) {
      operand.add(new Arithmetic(untilBrace(true)));
    } else {
      untilBrace(quoted).parts().forEach(operand::add);
    }
    return new Parameter(name, use, operand.word(), quoted && !many && !name.equals("@"));
  }

  private String bracedName() {
    String name = Cursor.isDigit(in.peek()) ? in.takeWhile(Cursor::isDigit) : in.name();
    if (!name.isEmpty()) {
      return name;
    }
    boolean expands = Stream.of("$(", "${", "$[", "$'", "$\"", "$$").anyMatch(in::at);
    if (expands || SPECIAL.indexOf(in.peek()) < 0) {
      throw in.expected("a variable's name");
    }
    return String.valueOf(in.next());
  }

  private Word untilBrace(boolean quoted) {
    Parts parts = new Parts();
    while (!in.accept("}")) {
      if (in.peek() == Cursor.END) {
        throw in.expected("'}'");
      }
      if (quoted && !in.atProcess()) {
        expandedDespiteQuotes(parts, "}");
      } else {
        parser.words().unquoted(parts);
      }
    }
    return parts.word();
  }

  /**
   * In arithmetic and in a quoted {@code ${...}}, single quotes do not stop expansion, and whether
   * they hide the closing mark depends on the shell's mode.
   */
  private void expandedDespiteQuotes(Parts parts, String close) {
    if (in.accept("\"")) {
      parser.words().doubleQuoted(parts);
    } else if (in.at("'") || in.at("$'")) {
      String text = in.accept("$'") ? AnsiC.read(in) : quotation();
      if (text.contains(close) || text.contains("\"") || text.contains("'")) {
        throw in.error("shells differ on a single quote inside this expansion");
      }
      new Parser(in.over(text)).words().expandedText().parts().forEach(parts::add);
    } else if (in.accept("\\")) {
      parts.add(in.peekRaw() == Cursor.END ? '\\' : in.nextRaw(), true);
    } else {
      parser.words().quoted(parts, "$`\\");
    }
  }

  private String quotation() {
    in.next();
    return parser.words().singleQuoted();
  }
}
