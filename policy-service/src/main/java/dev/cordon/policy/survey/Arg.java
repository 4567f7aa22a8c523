package dev.cordon.policy.survey;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A word as the program will get it, as far as the text tells.
 *
 * @param text its characters, with {@link #HOLE} for each stretch that is known only when it runs
 */
public record Arg(String text, Shape shape) {
  /** No real argument can hold this character. */
  public static final char HOLE = '\0';

  /** Any number of unknown words. */
  public static final Arg ANY_WORDS = new Arg(String.valueOf(HOLE), Shape.WORDS);

  /** How much the word can still change. */
  public enum Shape {
    /** It stays one word. */
    WORD,
    /** It stays one word, and its holes take only digits. */
    NUMBER,
    /** It is a pattern for file names. */
    GLOB,
    /** It may split into any words. */
    WORDS
  }

  public static Arg of(String text) {
    return new Arg(text, Shape.WORD);
  }

  /** The words as one, with spaces between, as {@code eval} takes them. */
  static Arg joined(List<Arg> args) {
    String text = args.stream().map(Arg::text).collect(Collectors.joining(" "));
    return of(args.stream().allMatch(Arg::isKnown) ? text : text + " " + HOLE);
  }

  public boolean isKnown() {
    return shape != Shape.GLOB && !hasHole();
  }

  public boolean hasHole() {
    return text.indexOf(HOLE) >= 0;
  }

  public boolean splits() {
    return shape == Shape.WORDS;
  }

  public boolean is(String word) {
    return isKnown() && text.equals(word);
  }

  public boolean isOption() {
    return text.length() > 1 && text.charAt(0) == '-';
  }

  /** Whether the word may yet turn out to be an option that the text does not show. */
  public boolean mayHideOption() {
    if (isKnown() || shape == Shape.NUMBER) {
      return false;
    }
    String name = text.split("=", 2)[0];
    return splits()
        || text.charAt(0) == HOLE
        || (isOption() && name.indexOf(HOLE) >= 0)
        || (shape == Shape.GLOB && "-*?[".indexOf(text.charAt(0)) >= 0);
  }

  /** Whether the word is, or may turn out to be, {@code word}. */
  public boolean couldBe(String word) {
    return switch (shape) {
      case WORDS -> true;
      case WORD -> isKnown() ? text.equals(word) : Wildcards.match(text, HOLE, word);
      case NUMBER -> word.chars().anyMatch(Character::isDigit) && Wildcards.match(text, HOLE, word);
      case GLOB ->
          (hasHole() || slashes(text) == slashes(word))
              && Wildcards.match(globAsHoles(), HOLE, word);
    };
  }

  /** What follows the last slash. */
  public Arg baseName() {
    String base = text.substring(text.lastIndexOf('/') + 1);
    return new Arg(
        base, shape == Shape.GLOB && base.matches("(?s).*[*?\\[].*") ? shape : Shape.WORD);
  }

  Arg from(int index) {
    return new Arg(text.substring(index), shape);
  }

  boolean isNumber() {
    return (isKnown() || shape == Shape.NUMBER) && text.matches("[-+\\d\\x00]*");
  }

  @Override
  public String toString() {
    return text.replace(String.valueOf(HOLE), "…");
  }

  private String globAsHoles() {
    int open = text.indexOf('[');
    int close = text.lastIndexOf(']');
    String pattern =
        open >= 0 && close > open
            ? text.substring(0, open) + "*" + text.substring(close + 1)
            : text;
    return pattern.replace('*', HOLE);
  }

  private static long slashes(String path) {
    return path.chars().filter(c -> c == '/').count();
  }
}
