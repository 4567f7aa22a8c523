package dev.cordon.policy.survey;

import dev.cordon.policy.shell.Braces;
import dev.cordon.policy.shell.Statement;
import dev.cordon.policy.shell.Word;
import dev.cordon.policy.survey.Arg.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns words into arguments, and walks the commands inside them. */
final class Expander {
  /** What a process substitution turns into. */
  static final Arg PIPE = new Arg("/dev/fd/" + Arg.HOLE, Shape.NUMBER);

  /** Programs whose output is taken for a number, unless the text defines their names anew. */
  static final Set<String> COUNTERS = Set.of("nproc", "date", "wc", "seq");

  private static final Pattern COUNTING =
      Pattern.compile("nproc|date \\+(?:%\\d?[sN]){1,2}|wc -[lcwm]|seq(?: \\d+){1,3}");
  private static final Pattern NAME = Pattern.compile("(?<![\\w#])[A-Za-z_]\\w*");
  private static final Set<String> NUMBERS = Set.of("?", "#", "$", "!");

  private final Walker walker;

  Expander(Walker walker) {
    this.walker = walker;
  }

  /** A command's words, after brace expansion. */
  List<Arg> args(List<Word> words, Scope scope) {
    List<Arg> args = new ArrayList<>();
    for (Word word : words) {
      visit(word, scope);
      for (Word expanded : Braces.expand(word, walker.budget())) {
        if (!expanded.equals(word) && hasLooseDollar(expanded)) {
          walker.unknown("brace expansion builds another expansion");
        }
        args.add(shape(expanded, true));
      }
    }
    return args;
  }

  /** A word that is neither split nor taken for a pattern, such as an assignment's value. */
  Arg value(Word word, Scope scope) {
    visit(word, scope);
    return shape(word, false);
  }

  /** Notes the variables that arithmetic reads or assigns, and any commands in its subscripts. */
  void evaluate(Arg expression) {
    if (expression.text().matches("(?s).*[$`].*")
        || !(expression.isKnown() || expression.shape() == Shape.NUMBER)) {
      walker.unknown("Bash evaluates text that can hold commands");
      walker.expandAgain(expression);
    }
    for (Matcher name = NAME.matcher(expression.text()); name.find(); ) {
      walker.variables().evaluate(name.group());
      walker.variables().assign(name.group(), Arg.of("0"));
    }
  }

  private void visit(Word word, Scope scope) {
    for (Word.Part part : word.parts()) {
      if (part instanceof Word.Substitution substitution) {
        walker.substitution(substitution, scope);
      } else if (part instanceof Word.Parameter parameter) {
        visit(parameter, scope);
      } else if (part instanceof Word.Arithmetic arithmetic) {
        visit(arithmetic.expression(), scope);
        evaluate(expression(arithmetic.expression()));
      } else if (part instanceof Word.Array array) {
        args(array.items(), scope);
      }
    }
  }

  private void visit(Word.Parameter parameter, Scope scope) {
    Variables variables = walker.variables();
    walker.flows().recall(variables.outputIn(parameter.name()));
    visit(parameter.operand(), scope);
    if (parameter.use() == Word.Use.ASSIGN) {
      variables.assign(parameter.name(), Arg.ANY_WORDS);
    } else if (parameter.use() == Word.Use.EVALUATE) {
      walker.unknown("Bash takes a variable's value for a name or a prompt");
      variables.evaluate(parameter.name());
    }
  }

  /** In arithmetic, {@code $n} and {@code n} come to the same. */
  private Arg expression(Word word) {
    StringBuilder text = new StringBuilder();
    for (Word.Part part : word.parts()) {
      if (part instanceof Word.Text literal) {
        text.append(literal.text());
      } else if (isNumber(part)) {
        text.append('0');
      } else if (part instanceof Word.Parameter parameter
          && isPlainOrNumeric(parameter.operand())) {
        walker.variables().evaluate(parameter.name());
        text.append('0');
      } else {
        text.append(Arg.HOLE);
      }
    }
    return Arg.of(text.toString());
  }

  private static boolean isPlainOrNumeric(Word operand) {
    return operand.literal().filter(text -> text.matches("(:?-\\d+)?")).isPresent()
        || (operand.parts().size() == 1 && operand.parts().get(0) instanceof Word.Arithmetic);
  }

  private Arg shape(Word word, boolean splits) {
    StringBuilder text = new StringBuilder();
    StringBuilder bare = new StringBuilder();
    boolean numbers = true;
    boolean words = false;
    boolean homeIsKnown = !walker.variables().mayHoldText("HOME");
    for (Word.Part part : word.parts()) {
      if (part instanceof Word.Text literal) {
        text.append(literal.text());
        bare.append(literal.quoted() ? "'" : literal.text());
      } else if (text.isEmpty() && homeIsKnown && isHome(part)) {
        text.append('~');
      } else if (part instanceof Word.Substitution inner && inner.flow() != Word.Flow.OUTPUT) {
        text.append(PIPE.text());
      } else {
        text.append(Arg.HOLE);
        numbers &= isNumber(part);
        words |= !isNumber(part) && isUnquoted(part);
      }
    }
    if (bare.indexOf("~") == 0 && text.indexOf("~") == 0) {
      int end = text.indexOf("/") < 0 ? text.length() : text.indexOf("/");
      if (end > 1 || !homeIsKnown) {
        text.replace(0, end, String.valueOf(Arg.HOLE));
        numbers = false;
      }
    }
    if (splits && (words || isGlob(bare.toString()))) {
      return new Arg(text.toString(), words ? Shape.WORDS : Shape.GLOB);
    }
    Arg arg = Arg.of(text.toString());
    return numbers && arg.hasHole() ? new Arg(arg.text(), Shape.NUMBER) : arg;
  }

  private static boolean isGlob(String bare) {
    int open = bare.indexOf('[');
    return bare.contains("*") || bare.contains("?") || (open >= 0 && bare.lastIndexOf(']') > open);
  }

  private static boolean hasLooseDollar(Word word) {
    return word.parts().stream()
        .anyMatch(p -> p instanceof Word.Text text && !text.quoted() && text.text().contains("$"));
  }

  private static boolean isHome(Word.Part part) {
    return part instanceof Word.Parameter parameter
        && parameter.name().equals("HOME")
        && parameter.use() == Word.Use.READ
        && parameter.operand().parts().isEmpty();
  }

  private static boolean isUnquoted(Word.Part part) {
    return (part instanceof Word.Parameter parameter && !parameter.quoted())
        || (part instanceof Word.Substitution substitution && !substitution.quoted());
  }

  private static boolean isNumber(Word.Part part) {
    if (part instanceof Word.Parameter parameter) {
      return parameter.operand().parts().isEmpty()
          && (parameter.use() == Word.Use.LENGTH
              || (parameter.use() == Word.Use.READ && NUMBERS.contains(parameter.name())));
    }
    if (part instanceof Word.Substitution substitution) {
      return substitution.body().size() == 1 && counts(substitution.body().get(0));
    }
    return part instanceof Word.Arithmetic;
  }

  private static boolean counts(Statement statement) {
    if (statement instanceof Statement.Pipeline pipeline) {
      return counts(pipeline.stages().get(pipeline.stages().size() - 1));
    }
    return statement instanceof Statement.Simple command
        && command.assignments().isEmpty()
        && COUNTING
            .matcher(
                command.words().stream()
                    .map(w -> w.bare().orElse("?"))
                    .collect(Collectors.joining(" ")))
            .matches();
  }
}
