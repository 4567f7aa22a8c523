package dev.cordon.policy.shell;

import java.util.List;

/** A piece of a script. It keeps what could run, and forgets under which condition. */
public sealed interface Statement {
  /** A simple command. It has no words when it only assigns or redirects. */
  record Simple(List<Assignment> assignments, List<Word> words, List<Redirect> redirects)
      implements Statement {}

  /** Two or more stages, each feeding the next. */
  record Pipeline(List<Statement> stages) implements Statement {}

  /** A list, block, conditional or loop, with the words that it expands itself. */
  record Compound(List<Word> words, List<Statement> body) implements Statement {}

  /** Statements that run in a copy of the shell. */
  record Subshell(List<Statement> body) implements Statement {}

  /** A loop that gives a variable each of some words. */
  record Each(String variable, List<Word> words, List<Statement> body) implements Statement {}

  /** A compound statement with redirections. */
  record Redirected(Statement body, List<Redirect> redirects) implements Statement {}

  /** A function's definition. */
  record Definition(String name, Statement body) implements Statement {}

  /** {@code name[subscript]=value}; the subscript is an empty word when there is none. */
  record Assignment(String name, Word subscript, Word value) {}
}
