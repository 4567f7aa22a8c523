package dev.cordon.policy.shell;

import java.util.List;
import java.util.Optional;

/** A word before expansion, with its quotes and escapes already read. */
public record Word(List<Part> parts) {
  /** A piece of a word. */
  public sealed interface Part {}

  /** Characters that stand for themselves, but for patterns and braces when not quoted. */
  public record Text(String text, boolean quoted) implements Part {}

  /**
   * A variable's value.
   *
   * @param operand all that follows the name inside the braces
   */
  public record Parameter(String name, Use use, Word operand, boolean quoted) implements Part {}

  /** What a parameter expansion does with its variable. */
  public enum Use {
    READ,
    LENGTH,
    ASSIGN,
    /** Takes the value for a name or a prompt, either of which can run commands. */
    EVALUATE
  }

  /** Commands whose output, or whose pipe's name, takes their place. */
  public record Substitution(Flow flow, List<Statement> body, boolean quoted) implements Part {}

  /** Which way a substitution's data goes: {@code $(a)}, {@code <(a)} or {@code >(a)}. */
  public enum Flow {
    OUTPUT,
    FROM_PROCESS,
    TO_PROCESS
  }

  /** An expression that Bash evaluates, as it does the value of each variable named in it. */
  public record Arithmetic(Word expression) implements Part {}

  /** The items of {@code name=(...)}. */
  public record Array(List<Word> items) implements Part {}

  static final Word EMPTY = new Word(List.of());

  static Word of(Part part) {
    return new Word(List.of(part));
  }

  /** The word's characters, if it holds no expansion. */
  public Optional<String> literal() {
    StringBuilder literal = new StringBuilder();
    for (Part part : parts) {
      if (!(part instanceof Text text)) {
        return Optional.empty();
      }
      literal.append(text.text());
    }
    return Optional.of(literal.toString());
  }

  /** The word's characters, if it holds no expansion, quote or escape. */
  public Optional<String> bare() {
    return isQuoted() ? Optional.empty() : literal();
  }

  boolean isQuoted() {
    return parts.stream().anyMatch(part -> part instanceof Text text && text.quoted());
  }
}
