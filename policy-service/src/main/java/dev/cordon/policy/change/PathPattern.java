package dev.cordon.policy.change;

import dev.cordon.policy.survey.Wildcards;
import java.util.BitSet;
import java.util.List;

/**
 * A pattern for paths in the checkout. {@code *} and {@code ?} stay within a name and {@code **}
 * crosses folders. One with no slash matches at any depth, and a folder covers all that is in it.
 */
public record PathPattern(String text) {
  public boolean matches(String path) {
    String anchored = text.contains("/") ? text.replaceFirst("^\\./", "") : "**/" + text;
    List<String> names = List.of(path.split("/", -1));
    BitSet reached = new BitSet();
    reached.set(0);
    for (String part : anchored.split("/", -1)) {
      BitSet next = new BitSet();
      for (int at : reached.stream().toArray()) {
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
