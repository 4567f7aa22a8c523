package dev.cordon.policy.change;

import dev.cordon.policy.survey.Wildcards;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * A pattern for paths in the checkout. {@code *} and {@code ?} stay within a name and {@code **}
 * crosses folders. One with no slash matches at any depth, and a folder covers all that is in it.
 */
public record PathPattern(String text, List<String> parts) {
  public PathPattern(String text) {
    this(text, namesOf(text.contains("/") ? text.replaceFirst("^\\./", "") : "**/" + text));
  }

  static List<String> namesOf(String path) {
    return List.of(path.split("/", -1));
  }

  /** Patterns that are written apart by white space. */
  static List<PathPattern> all(String texts) {
    return Stream.of(texts.strip().split("\\s+")).map(PathPattern::new).toList();
  }

  static boolean anyMatches(List<PathPattern> patterns, String path) {
    List<String> names = namesOf(path);
    return patterns.stream().anyMatch(pattern -> pattern.matches(names));
  }

  private boolean matches(List<String> names) {
    if (parts.size() == 2 && parts.get(0).equals("**")) {
      return names.stream().anyMatch(name -> Wildcards.match(parts.get(1), '*', name));
    }
    if (names.size() < parts.size() && parts.subList(0, names.size()).equals(names)) {
      return true; // A link in place of a folder on the way decides what the pattern's paths hold.
    }
    BitSet reached = new BitSet();
    reached.set(0);
    for (String part : parts) {
      BitSet next = new BitSet();
      for (int at = reached.nextSetBit(0); at >= 0; at = reached.nextSetBit(at + 1)) {
        if (part.equals("**")) {
          next.set(at, names.size() + 1);
        } else if (at < names.size() && Wildcards.match(part, '*', names.get(at))) {
          next.set(at + 1);
        }
      }
      reached = next;
    }
    return !reached.isEmpty();
  }
}
