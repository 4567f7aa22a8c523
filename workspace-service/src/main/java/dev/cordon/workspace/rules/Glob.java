package dev.cordon.workspace.rules;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * A pattern as git reads it, matched against bytes.
 *
 * <p>An agent writes these, so matching never backtracks: it takes at most the pattern's length
 * times the path's. JGit's matcher is built on regular expressions and has no such bound.
 */
final class Glob {
  /**
   * One position in a pattern.
   *
   * @param accepts the bytes that it takes
   * @param repeats whether it takes any number of them, rather than one
   * @param skips how many positions may be passed over here without taking a byte
   */
  private record Step(IntPredicate accepts, boolean repeats, int skips) {}

  private static final Step ANY_NAME = new Step(c -> c != '/', true, 1);
  private static final Step ANYTHING = new Step(c -> true, true, 1);
  private static final Step NEVER = one(c -> false);

  private final List<Step> steps = new ArrayList<>();
  private final String prefix;
  private final String suffix;

  Glob(String pattern) {
    int at = 0;
    while (at < pattern.length()) {
      at = parse(pattern, at);
    }
    int first = 0;
    while (first < pattern.length() && "*?[\\".indexOf(pattern.charAt(first)) < 0) {
      first++;
    }
    int last = pattern.length();
    while (last > 0 && "*?]\\/".indexOf(pattern.charAt(last - 1)) < 0) {
      last--;
    }
    prefix = pattern.substring(0, first);
    suffix = pattern.substring(last);
  }

  boolean matches(String path) {
    return path.startsWith(prefix) && path.endsWith(suffix) && after(path).get(steps.size());
  }

  /** Whether some path under this folder could match. */
  boolean mayMatchUnder(String folder) {
    return folder.isEmpty() || !after(folder + "/").isEmpty();
  }

  /** The positions that the pattern can be at once it has taken this text. */
  private BitSet after(String text) {
    BitSet now = new BitSet();
    BitSet next = new BitSet();
    now.set(0);
    skip(now);
    for (int i = 0; i < text.length() && !now.isEmpty(); i++) {
      for (int at = now.nextSetBit(0); at >= 0 && at < steps.size(); at = now.nextSetBit(at + 1)) {
        Step step = steps.get(at);
        if (step.accepts().test(text.charAt(i))) {
          next.set(step.repeats() ? at : at + 1);
        }
      }
      BitSet used = now;
      now = next;
      next = used;
      next.clear();
      skip(now);
    }
    return now;
  }

  private void skip(BitSet now) {
    for (int at = now.nextSetBit(0); at >= 0 && at < steps.size(); at = now.nextSetBit(at + 1)) {
      if (steps.get(at).skips() > 0) {
        now.set(at + 1);
        now.set(at + steps.get(at).skips());
      }
    }
  }

  private int parse(String pattern, int at) {
    char c = pattern.charAt(at);
    switch (c) {
      case '*' -> {
        return parseStars(pattern, at);
      }
      case '[' -> {
        Optional<ByteClass> bytes = ByteClass.parse(pattern, at);
        steps.add(bytes.map(found -> one(found.members()::get)).orElse(NEVER));
        return bytes.map(ByteClass::end).orElse(pattern.length());
      }
      case '\\' -> {
        steps.add(at + 1 < pattern.length() ? literal(pattern.charAt(at + 1)) : NEVER);
        return at + 2;
      }
      case '?' -> steps.add(one(other -> other != '/'));
      default -> steps.add(literal(c));
    }
    return at + 1;
  }

  private int parseStars(String pattern, int at) {
    int end = at;
    while (end < pattern.length() && pattern.charAt(end) == '*') {
      end++;
    }
    boolean startsName = end - at > 1 && (at == 0 || pattern.charAt(at - 1) == '/');
    if (startsName && pattern.startsWith("/", end)) {
      steps.addAll(List.of(new Step(c -> false, false, 3), ANYTHING, literal('/')));
      return end + 1;
    }
    steps.add(startsName && end == pattern.length() ? ANYTHING : ANY_NAME);
    return end;
  }

  private static Step literal(char wanted) {
    return one(c -> c == wanted);
  }

  private static Step one(IntPredicate accepts) {
    return new Step(accepts, false, 0);
  }
}
