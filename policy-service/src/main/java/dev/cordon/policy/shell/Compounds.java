package dev.cordon.policy.shell;

import dev.cordon.policy.shell.Statement.Compound;
import dev.cordon.policy.shell.Statement.Each;
import dev.cordon.policy.shell.Statement.Subshell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads blocks, conditionals and loops. */
final class Compounds {
  private static final Word ARGUMENTS =
      Word.of(new Word.Parameter("@", Word.Use.READ, Word.EMPTY, true));

  private final Cursor in;
  private final Parser parser;

  Compounds(Cursor in, Parser parser) {
    this.in = in;
    this.parser = parser;
  }

  /** Empty if no compound statement starts here. */
  Optional<Statement> read() {
    in.skipBlanks();
    if (in.at("(")) {
      return Optional.of(arithmetic().orElseGet(this::subshell));
    }
    if (in.acceptKeyword("{")) {
      return Optional.of(new Compound(List.of(), closedBy("}")));
    }
    if (in.acceptKeyword("[[")) {
      return Optional.of(new Compound(new Conditions(in, parser).read(), List.of()));
    }
    if (in.acceptKeyword("if")) {
      return Optional.of(conditional());
    }
    if (in.acceptKeyword("while") || in.acceptKeyword("until")) {
      List<Statement> body = closedBy("do");
      body.addAll(closedBy("done"));
      return Optional.of(new Compound(List.of(), body));
    }
    if (in.acceptKeyword("for")) {
      in.skipBlanks();
      return Optional.of(in.at("((") ? countingLoop() : each());
    }
    if (in.acceptKeyword("select")) {
      return Optional.of(each());
    }
    return in.acceptKeyword("case") ? Optional.of(cases()) : Optional.empty();
  }

  private Optional<Statement> arithmetic() {
    Optional<Word.Arithmetic> expression = parser.words().expansions().doubleParentheses();
    expression.ifPresent(unused -> in.markBashOnly());
    return expression.map(found -> new Compound(List.of(Word.of(found)), List.of()));
  }

  private Statement subshell() {
    in.expect("(");
    List<Statement> body = parser.body();
    in.expect(")");
    return new Subshell(body);
  }

  private List<Statement> closedBy(String keyword) {
    List<Statement> body = parser.body();
    in.expectKeyword(keyword);
    return body;
  }

  private Statement conditional() {
    List<Statement> body = new ArrayList<>();
    do {
      body.addAll(closedBy("then"));
      body.addAll(parser.body());
    } while (in.acceptKeyword("elif"));
    if (in.acceptKeyword("else")) {
      body.addAll(parser.body());
    }
    in.expectKeyword("fi");
    return new Compound(List.of(), body);
  }

  private Statement countingLoop() {
    Statement header = arithmetic().orElseThrow(() -> in.expected("'))'"));
    in.skipBlanks();
    in.accept(";");
    return new Compound(List.of(), List.of(header, new Compound(List.of(), loopBody())));
  }

  private Statement each() {
    String variable =
        parser.words().required().bare().orElseThrow(() -> in.expected("a variable's name"));
    in.skipBlanks();
    if (in.accept(";")) {
      return new Each(variable, List.of(ARGUMENTS), loopBody());
    }
    parser.skipLines();
    if (!in.acceptKeyword("in")) {
      return new Each(variable, List.of(ARGUMENTS), loopBody());
    }
    List<Word> words = new ArrayList<>();
    for (in.skipBlanks(); in.atWord(); in.skipBlanks()) {
      words.add(parser.words().required());
    }
    in.accept(";");
    return new Each(variable, words, loopBody());
  }

  private List<Statement> loopBody() {
    parser.skipLines();
    if (in.acceptKeyword("{")) {
      return closedBy("}");
    }
    in.expectKeyword("do");
    return closedBy("done");
  }

  private Statement cases() {
    List<Word> words = new ArrayList<>(List.of(parser.words().required()));
    List<Statement> body = new ArrayList<>();
    parser.skipLines();
    in.expectKeyword("in");
    for (parser.skipLines(); !in.atKeyword("esac"); parser.skipLines()) {
      in.accept("(");
      do {
        words.add(parser.words().required());
        in.skipBlanks();
      } while (in.accept("|"));
      in.expect(")");
      body.addAll(parser.list());
      if (!(in.accept(";;&") || in.accept(";;") || in.accept(";&"))) {
        break;
      }
    }
    in.expectKeyword("esac");
    return new Compound(words, body);
  }
}
