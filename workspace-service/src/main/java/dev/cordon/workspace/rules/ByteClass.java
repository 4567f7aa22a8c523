package dev.cordon.workspace.rules;

import java.util.BitSet;
import java.util.Map;
import java.util.Optional;

/**
 * A bracket expression in a pattern, such as {@code [!a-z[:digit:]]}.
 *
 * @param end where the pattern goes on
 */
record ByteClass(BitSet members, int end) {
  /** Each named class as pairs of first and last byte. */
  private static final Map<String, String> NAMED =
      Map.ofEntries(
          Map.entry("[:alnum:]", "09AZaz"),
          Map.entry("[:alpha:]", "AZaz"),
          Map.entry("[:blank:]", "  \t\t"),
          Map.entry("[:cntrl:]", "\0\37\177\177"),
          Map.entry("[:digit:]", "09"),
          Map.entry("[:graph:]", "!~"),
          Map.entry("[:lower:]", "az"),
          Map.entry("[:print:]", " ~"),
          Map.entry("[:punct:]", "!/:@[`{~"),
          Map.entry("[:space:]", "  \t\n\r\r"),
          Map.entry("[:upper:]", "AZ"),
          Map.entry("[:xdigit:]", "09AFaf"));

  /** Reads the expression that opens at {@code open}; nothing if it is not closed. */
  static Optional<ByteClass> parse(String pattern, int open) {
    boolean negated = pattern.startsWith("!", open + 1) || pattern.startsWith("^", open + 1);
    int first = open + (negated ? 2 : 1);
    BitSet members = new BitSet();
    int previous = -1;
    int at = first;
    while (at < pattern.length() && (at == first || pattern.charAt(at) != ']')) {
      String name = pattern.startsWith("[:", at) ? nameAt(pattern, at) : "";
      String ranges = NAMED.get(name);
      if (ranges != null) {
        for (int i = 0; i < ranges.length(); i += 2) {
          members.set(ranges.charAt(i), ranges.charAt(i + 1) + 1);
        }
        previous = -1;
        at += name.length();
        continue;
      }
      boolean range =
          pattern.charAt(at) == '-' && previous >= 0 && !pattern.startsWith("]", at + 1);
      at += range ? 1 : 0;
      at += pattern.startsWith("\\", at) ? 1 : 0;
      if (at >= pattern.length()) {
        break;
      }
      char c = pattern.charAt(at++);
      members.set(range ? Math.min(previous, c + 1) : c, c + 1);
      previous = range ? -1 : c;
    }
    if (at >= pattern.length()) {
      return Optional.empty();
    }
    if (negated) {
      members.flip(0, 256);
    }
    members.clear('/');
    return Optional.of(new ByteClass(members, at + 1));
  }

  private static String nameAt(String pattern, int at) {
    return pattern.substring(at, Math.max(at, pattern.indexOf(']', at) + 1));
  }
}
