package dev.cordon.policy.shell;

import dev.cordon.policy.shell.Word.Flow;
import dev.cordon.policy.shell.Word.Substitution;

/** Reads a word's quotes and escapes. */
final class WordReader {
  private final Cursor in;
  private final Parser parser;
  private final Expansions expansions;

  WordReader(Cursor in, Parser parser) {
    this.in = in;
    this.parser = parser;
    this.expansions = new Expansions(in, parser);
  }

  Expansions expansions() {
    return expansions;
  }

  /** Reads the next word, which must be there. */
  Word required() {
    in.skipBlanks();
    if (!in.atWord()) {
      throw in.expected("a word");
    }
    return word();
  }

  /** Reads up to the next blank or operator, which may be at once. */
  Word word() {
    Parts parts = new Parts();
    while (in.atWord()) {
      unquoted(parts);
    }
    return parts.word();
  }

  /** Reads the right side of a comparison, where parentheses group and hold anything. */
  Word pattern(boolean regex) {
    in.skipBlanks();
    Parts parts = new Parts();
    int depth = 0;
    char last = ' ';
    while (in.peek() != Cursor.END) {
      char c = in.peek();
      if (c == '(' && (regex || depth > 0 || "?*+@!".indexOf(last) >= 0)) {
        depth++;
      } else if (c == ')' && depth > 0) {
        depth--;
      } else if (depth == 0 && !in.atWord() && !(regex && c == '|')) {
        break;
      }
      last = c;
      unquoted(parts);
    }
    if (parts.word().parts().isEmpty()) {
      throw in.expected("a pattern");
    }
    return parts.word();
  }

  /** Reads all that is left as a here-document's body, where quotes are plain characters. */
  Word expandedText() {
    Parts parts = new Parts();
    while (in.peek() != Cursor.END) {
      quoted(parts, "$`\\");
    }
    return parts.word();
  }

  /** Reads one character, quotation or expansion outside quotes. */
  void unquoted(Parts parts) {
    if (in.accept("<(")) {
      parts.add(new Substitution(Flow.FROM_PROCESS, parser.substitution(), true));
    } else if (in.accept(">(")) {
      parts.add(new Substitution(Flow.TO_PROCESS, parser.substitution(), true));
    } else if (in.accept("$'")) {
      in.markBashOnly();
      parts.add(AnsiC.read(in), true);
    } else if (in.accept("$\"") || in.accept("\"")) {
      doubleQuoted(parts);
    } else if (in.accept("'")) {
      parts.add(singleQuoted(), true);
    } else if (in.accept("\\")) {
      parts.add(in.peekRaw() == Cursor.END ? '\\' : in.nextRaw(), true);
    } else if (in.accept("$")) {
      parts.add(expansions.dollar(false));
    } else if (in.accept("`")) {
      parts.add(expansions.backticks(false, "$`\\"));
    } else {
      parts.add(in.next(), false);
    }
  }

  /** Reads one character or expansion, where a backslash escapes only {@code escapable}. */
  void quoted(Parts parts, String escapable) {
    char c = in.next();
    if (c == '$') {
      parts.add(expansions.dollar(true));
    } else if (c == '`') {
      parts.add(expansions.backticks(true, escapable));
    } else if (c == '\\' && escapable.indexOf(in.peekRaw()) >= 0) {
      parts.add(in.nextRaw(), true);
    } else {
      parts.add(c, true);
    }
  }

  /** Reads what follows an opening double quote. */
  void doubleQuoted(Parts parts) {
    parts.add("", true);
    while (!in.accept("\"")) {
      if (in.peek() == Cursor.END) {
        throw in.expected("a closing double quote");
      }
      quoted(parts, "$`\\\"");
    }
  }

  /** Reads what follows an opening single quote. */
  String singleQuoted() {
    String text = in.rawUntil('\'');
    if (in.nextRaw() == Cursor.END) {
      throw in.expected("a closing single quote");
    }
    return text;
  }
}
