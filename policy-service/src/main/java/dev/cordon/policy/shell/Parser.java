package dev.cordon.policy.shell;

import dev.cordon.policy.shell.Statement.Compound;
import dev.cordon.policy.shell.Statement.Definition;
import dev.cordon.policy.shell.Statement.Pipeline;
import dev.cordon.policy.shell.Statement.Redirected;
import dev.cordon.policy.shell.Statement.Subshell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads lists, pipelines and functions, and hands each command to the reader for its kind. */
final class Parser {
  private static final List<String> CLOSERS =
      List.of("then", "do", "done", "fi", "elif", "else", "esac", "}");
  private static final List<String> MISPLACED = List.of("in", "]]", "!");

  private final Cursor in;
  private final WordReader words;
  private final HereDocuments documents;
  private final SimpleCommands simple;
  private final Compounds compounds;

  Parser(Cursor in) {
    this.in = in;
    this.words = new WordReader(in, this);
    this.documents = new HereDocuments(in);
    this.simple = new SimpleCommands(in, this, documents);
    this.compounds = new Compounds(in, this);
  }

  WordReader words() {
    return words;
  }

  /** Reads all of the text, adding each statement as it ends. */
  void whole(List<Statement> statements) {
    list(statements);
    if (in.peek() != Cursor.END) {
      throw in.expected("a command");
    }
    documents.readBodies();
  }

  /** Reads what follows {@code $(}, up to and with its closing parenthesis. */
  List<Statement> substitution() {
    List<Statement> body = documents.insideSubstitution(() -> in.nested(this::list));
    in.expect(")");
    return body;
  }

  /** Reads statements up to whatever closes them. There may be none. */
  List<Statement> list() {
    List<Statement> statements = new ArrayList<>();
    list(statements);
    return statements;
  }

  private void list(List<Statement> statements) {
    for (skipLines(); !atCloser(); skipLines()) {
      Statement statement = andOr();
      in.skipBlanks();
      boolean background = in.accept("&");
      statements.add(background ? new Subshell(List.of(statement)) : statement);
      if (!background && in.peek() != '\n' && (atCaseEnd() || !in.accept(";"))) {
        return;
      }
    }
  }

  /** Reads one or more statements. */
  List<Statement> body() {
    List<Statement> statements = list();
    if (statements.isEmpty()) {
      throw in.expected("a command");
    }
    return statements;
  }

  /** Skips blank lines and comments, and reads the here-documents that start on the way. */
  void skipLines() {
    for (in.skipBlanks(); in.accept("\n"); in.skipBlanks()) {
      documents.readBodies();
    }
  }

  private boolean atCloser() {
    return in.peek() == Cursor.END
        || in.peek() == ')'
        || atCaseEnd()
        || CLOSERS.stream().anyMatch(in::atKeyword);
  }

  private boolean atCaseEnd() {
    return in.at(";;") || in.at(";&");
  }

  private Statement andOr() {
    List<Statement> all = new ArrayList<>(List.of(pipeline()));
    for (in.skipBlanks(); in.accept("&&") || in.accept("||"); in.skipBlanks()) {
      skipLines();
      all.add(pipeline());
    }
    return all.size() == 1 ? all.get(0) : new Compound(List.of(), all);
  }

  private Statement pipeline() {
    boolean prefixed = false;
    while (in.acceptKeyword("!") || acceptTime()) {
      prefixed = true;
    }
    if (prefixed && !atCaseEnd() && (in.peek() == Cursor.END || in.at("\n") || in.at(";"))) {
      return new Compound(List.of(), List.of());
    }
    List<Statement> stages = new ArrayList<>(List.of(in.nested(this::command)));
    for (in.skipBlanks(); !in.at("||") && (in.accept("|&") || in.accept("|")); in.skipBlanks()) {
      skipLines();
      stages.add(in.nested(this::command));
    }
    return stages.size() == 1 ? stages.get(0) : new Pipeline(stages);
  }

  /** Before any option but its own, {@code time} is left to be read as the program of that name. */
  private boolean acceptTime() {
    int start = in.position();
    if (!in.acceptKeyword("time")) {
      return false;
    }
    in.acceptKeyword("-p");
    if (!in.acceptKeyword("--") && in.peek() == '-') {
      in.rewind(start);
      return false;
    }
    return true;
  }

  private Statement command() {
    in.skipBlanks();
    if (atCloser() || MISPLACED.stream().anyMatch(in::atKeyword)) {
      throw in.expected("a command");
    }
    if (in.acceptKeyword("function")) {
      in.markBashOnly();
      Word name = words.required();
      acceptEmptyParentheses();
      return definition(name);
    }
    if (in.acceptKeyword("coproc")) {
      return coprocess();
    }
    return compound().orElseGet(this::simpleOrDefinition);
  }

  private Statement simpleOrDefinition() {
    Statement.Simple command = simple.read();
    boolean onlyAName =
        command.words().size() == 1
            && command.assignments().isEmpty()
            && command.redirects().isEmpty();
    return onlyAName && acceptEmptyParentheses() ? definition(command.words().get(0)) : command;
  }

  private boolean acceptEmptyParentheses() {
    in.skipBlanks();
    int start = in.position();
    if (in.accept("(")) {
      in.skipBlanks();
      if (in.accept(")")) {
        return true;
      }
    }
    in.rewind(start);
    return false;
  }

  private Statement definition(Word name) {
    skipLines();
    return new Definition(
        name.bare().orElseThrow(() -> in.expected("a function's plain name")),
        compound().orElseThrow(() -> in.expected("a function's body")));
  }

  private Statement coprocess() {
    in.markBashOnly();
    Optional<Statement> body = compound();
    if (body.isPresent()) {
      return new Subshell(List.of(body.get()));
    }
    int start = in.position();
    String name = in.name();
    body = name.isEmpty() || in.atWord() ? Optional.empty() : compound();
    if (body.isPresent()) {
      return new Subshell(List.of(new Statement.Each(name, List.of(), List.of(body.get()))));
    }
    in.rewind(start);
    return new Subshell(List.of(in.nested(this::command)));
  }

  private Optional<Statement> compound() {
    return compounds
        .read()
        .map(
            body -> {
              List<Redirect> redirects = simple.redirects();
              return redirects.isEmpty() ? body : new Redirected(body, redirects);
            });
  }
}
