package dev.cordon.policy.shell;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/**
 * A place in the text. Bash drops a backslash and newline almost anywhere, even inside an operator,
 * and so does every method here but the raw ones. The text holds no NUL, which stands for its end.
 */
final class Cursor {
  static final char END = '\0';

  private final String text;
  private final Budget budget;
  private final AtomicBoolean needsBash;
  private int position;

  Cursor(String text, Budget budget) {
    this(text, budget, new AtomicBoolean());
  }

  private Cursor(String text, Budget budget, AtomicBoolean needsBash) {
    this.text = text;
    this.budget = budget;
    this.needsBash = needsBash;
  }

  /** A cursor on text that was cut out of this one. */
  Cursor over(String inner) {
    return new Cursor(inner, budget, needsBash);
  }

  static boolean endsWord(char c) {
    return c == END || " \t\n;&|()<>".indexOf(c) >= 0;
  }

  char peek() {
    while (text.startsWith("\\\n", position)) {
      budget.spend(1);
      position += 2;
    }
    return peekRaw();
  }

  char peekRaw() {
    return position < text.length() ? text.charAt(position) : END;
  }

  char next() {
    peek();
    return nextRaw();
  }

  char nextRaw() {
    budget.spend(1);
    return position < text.length() ? text.charAt(position++) : END;
  }

  String takeWhile(IntPredicate wanted) {
    StringBuilder taken = new StringBuilder();
    while (peek() != END && wanted.test(peek())) {
      taken.append(next());
    }
    return taken.toString();
  }

  /** The characters up to {@code stop} or the end, exactly as written. */
  String rawUntil(char stop) {
    int start = position;
    while (peekRaw() != END && peekRaw() != stop) {
      nextRaw();
    }
    return text.substring(start, position);
  }

  /** A variable's name; empty text if none starts here. */
  String name() {
    return isDigit(peek())
        ? ""
        : takeWhile(c -> c == '_' || (c < 128 && Character.isLetterOrDigit(c)));
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  boolean accept(String token) {
    int start = position;
    for (int i = 0; i < token.length(); i++) {
      if (peek() != token.charAt(i)) {
        position = start;
        return false;
      }
      position++;
    }
    return true;
  }

  boolean at(String token) {
    int start = position;
    boolean found = accept(token);
    position = start;
    return found;
  }

  boolean atProcess() {
    return at("<(") || at(">(");
  }

  boolean atWord() {
    return !endsWord(peek()) || atProcess();
  }

  /** Takes a reserved word, which counts only when it stands alone and unquoted. */
  boolean acceptKeyword(String keyword) {
    skipBlanks();
    int start = position;
    if (accept(keyword) && !atWord()) {
      return true;
    }
    position = start;
    return false;
  }

  boolean atKeyword(String keyword) {
    int start = position;
    boolean found = acceptKeyword(keyword);
    position = start;
    return found;
  }

  void expect(String token) {
    skipBlanks();
    if (!accept(token)) {
      throw expected("'" + token + "'");
    }
  }

  void expectKeyword(String keyword) {
    if (!acceptKeyword(keyword)) {
      throw expected("'" + keyword + "'");
    }
  }

  /** Skips spaces, tabs and a comment. Call it only between words. */
  void skipBlanks() {
    takeWhile(c -> c == ' ' || c == '\t');
    if (peek() == '#') {
      rawUntil('\n');
    }
  }

  int position() {
    return position;
  }

  void rewind(int earlier) {
    position = earlier;
  }

  <T> T nested(Supplier<T> read) {
    budget.enter();
    try {
      return read.get();
    } finally {
      budget.leave();
    }
  }

  void markBashOnly() {
    needsBash.set(true);
  }

  boolean needsBash() {
    return needsBash.get();
  }

  SyntaxError expected(String what) {
    return error(what + " is expected");
  }

  SyntaxError error(String problem) {
    long line = 1 + text.chars().limit(position).filter(c -> c == '\n').count();
    return new SyntaxError(problem + (peek() == END ? " at the end" : " on line " + line));
  }
}
