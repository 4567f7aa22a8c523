package dev.cordon.policy.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Parsed text.
 *
 * @param statements those before the error, if there is one, since Bash would still run them
 * @param needsBash whether it holds a form that a plain POSIX shell would read as something else
 */
public record Script(List<Statement> statements, Optional<String> error, boolean needsBash) {
  /**
   * Parses text as Bash.
   *
   * @throws TooComplex if the budget runs out
   */
  public static Script parse(String text, Budget budget) {
    Cursor in = new Cursor(text, budget);
    List<Statement> statements = new ArrayList<>();
    try {
      if (text.indexOf('\0') >= 0) {
        throw new SyntaxError("it holds a NUL character");
      }
      new Parser(in).whole(statements);
      return new Script(statements, Optional.empty(), in.needsBash());
    } catch (SyntaxError e) {
      return new Script(statements, Optional.ofNullable(e.getMessage()), in.needsBash());
    }
  }

  /** Reads text that Bash expands as if in double quotes; empty if it does not parse. */
  public static Optional<Word> parseExpanded(String text, Budget budget) {
    try {
      return Optional.of(new Parser(new Cursor(text, budget)).words().expandedText());
    } catch (SyntaxError e) {
      return Optional.empty();
    }
  }
}
