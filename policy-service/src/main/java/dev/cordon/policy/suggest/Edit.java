package dev.cordon.policy.suggest;

import java.util.Optional;
import java.util.stream.Collectors;

/**
 * One item more in a list of a policy.
 *
 * @param key the list, such as {@code commands.auto_allow}
 * @param item the item, as JSON, which is YAML too
 * @param exceptTo the rule of that list to whose {@code except} the item goes instead
 */
public record Edit(String key, String item, Optional<String> exceptTo) {
  static Edit add(String key, String text) {
    return new Edit(key, quoted(text), Optional.empty());
  }

  /** Text in double quotes, in ASCII alone, so that a diff shows all that it holds. */
  static String quoted(String text) {
    return text.chars()
        .mapToObj(
            c -> {
              if (c == '"' || c == '\\') {
                return "\\" + (char) c;
              }
              return c >= ' ' && c <= '~' ? Character.toString(c) : "\\u%04x".formatted(c);
            })
        .collect(Collectors.joining("", "\"", "\""));
  }
}
