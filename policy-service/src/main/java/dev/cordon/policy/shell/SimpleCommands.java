package dev.cordon.policy.shell;

import dev.cordon.policy.shell.Statement.Assignment;
import dev.cordon.policy.shell.Statement.Simple;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads a simple command: assignments, words and redirections. */
final class SimpleCommands {
  private static final List<String> OPERATORS =
      List.of("<<<", "<<-", "<<", "<&", "<>", "<", ">>", ">&", ">|", ">", "&>>", "&>");
  private static final Set<String> DECLARATIONS =
      Set.of("declare", "typeset", "local", "export", "readonly");

  private final Cursor in;
  private final Parser parser;
  private final HereDocuments documents;

  SimpleCommands(Cursor in, Parser parser, HereDocuments documents) {
    this.in = in;
    this.parser = parser;
    this.documents = documents;
  }

  Simple read() {
    List<Assignment> assignments = new ArrayList<>();
    List<Word> words = new ArrayList<>();
    List<Redirect> redirects = redirects();
    while (in.atWord()) {
      if (words.isEmpty()) {
        assignment().ifPresentOrElse(assignments::add, () -> words.add(parser.words().required()));
      } else {
        boolean declares = words.get(0).bare().filter(DECLARATIONS::contains).isPresent();
        words.add(declares ? declared() : parser.words().required());
      }
      redirects.addAll(redirects());
    }
    if (assignments.isEmpty() && words.isEmpty() && redirects.isEmpty()) {
      throw in.expected("a command");
    }
    return new Simple(assignments, words, redirects);
  }

  List<Redirect> redirects() {
    List<Redirect> redirects = new ArrayList<>();
    for (Optional<Redirect> next = redirect(); next.isPresent(); next = redirect()) {
      redirects.add(next.get());
    }
    return redirects;
  }

  private Optional<Redirect> redirect() {
    in.skipBlanks();
    int start = in.position();
    String descriptor = descriptor();
    for (String operator : OPERATORS) {
      if (!in.atProcess() && in.accept(operator)) {
        if (operator.startsWith("&")) {
          in.markBashOnly();
        }
        Redirect redirect = new Redirect(descriptor, operator, target(operator));
        if (redirect.isInline() && !operator.equals("<<<")) {
          documents.await(redirect);
        }
        return Optional.of(redirect);
      }
    }
    in.rewind(start);
    return Optional.empty();
  }

  /** After {@code >&}, a dash is a word of its own whatever follows it. */
  private Word target(String operator) {
    in.skipBlanks();
    boolean duplicates = operator.endsWith("&");
    if (duplicates && in.accept("-")) {
      return Word.of(new Word.Text("-", false));
    }
    int start = in.position();
    if (!duplicates && !descriptor().isEmpty()) {
      throw in.expected("a file's name");
    }
    in.rewind(start);
    Word target = parser.words().required();
    if (duplicates && target.literal().filter(text -> text.matches("(?s).*[$`(].*")).isPresent()) {
      throw in.error("Bash would expand the word after " + operator + " twice");
    }
    return target;
  }

  /** The number or {@code {name}} that touches a redirection's operator, if there is one. */
  private String descriptor() {
    int start = in.position();
    String descriptor = in.takeWhile(Cursor::isDigit);
    if (descriptor.isEmpty() && in.accept("{")) {
      String name = in.name();
      if (!name.isEmpty() && in.at("[")) {
        in.takeWhile(c -> c != '\n' && c != '}');
        if (in.at("}<") || in.at("}>")) {
          throw in.error("a descriptor is kept in an array");
        }
      }
      descriptor = !name.isEmpty() && in.accept("}") ? "{" + name + "}" : "";
    }
    if (descriptor.isEmpty() || in.atProcess() || !(in.at("<") || in.at(">"))) {
      in.rewind(start);
      return "";
    }
    return descriptor;
  }

  private Optional<Assignment> assignment() {
    int start = in.position();
    String name = in.name();
    boolean indexed = !name.isEmpty() && in.accept("[");
    Word subscript = indexed ? Word.of(parser.words().expansions().subscript()) : Word.EMPTY;
    if (indexed) {
      in.markBashOnly();
    }
    if (!name.isEmpty() && (in.accept("=") || in.accept("+="))) {
      Word value = in.at("(") ? Word.of(array()) : parser.words().word();
      return Optional.of(new Assignment(name, subscript, value));
    }
    if (indexed) {
      throw in.expected("'=' after a subscript");
    }
    in.rewind(start);
    return Optional.empty();
  }

  private Word declared() {
    Word word = parser.words().required();
    if (!in.at("(") || word.bare().filter(text -> text.matches("[A-Za-z_]\\w*\\+?=")).isEmpty()) {
      return word;
    }
    return new Word(List.of(word.parts().get(0), array()));
  }

  private Word.Array array() {
    in.expect("(");
    List<Word> items = new ArrayList<>();
    for (parser.skipLines(); !in.accept(")"); parser.skipLines()) {
      if (in.accept("[")) {
        items.add(Word.of(parser.words().expansions().subscript()));
        items.add(parser.words().word());
      } else {
        items.add(parser.words().required());
      }
    }
    if (in.atWord()) {
      throw in.expected("a space after an array");
    }
    return new Word.Array(items);
  }
}
