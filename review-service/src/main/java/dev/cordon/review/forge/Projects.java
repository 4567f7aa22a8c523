package dev.cordon.review.forge;

import dev.cordon.platform.document.Value;
import java.util.List;

/** Projects named in configuration: {@code acme/shop}, or {@code acme/*} for all under acme. */
public record Projects(List<String> patterns) {
  public static final Projects ALL = new Projects(List.of("*"));

  public static Projects read(Value names) {
    for (Value name : names.list()) {
      if (!name.text().matches("(?:[\\w.-]++/)*+(?:[\\w.-]++|\\*)")) {
        throw name.error(
            name.label() + " takes a path such as acme/shop or acme/*, or a Jira project's key");
      }
    }
    return new Projects(names.texts());
  }

  /** Forges ignore case in these names. */
  public boolean include(String project) {
    return patterns.stream()
        .anyMatch(
            pattern ->
                pattern.endsWith("*")
                    ? project.regionMatches(true, 0, pattern, 0, pattern.length() - 1)
                    : project.equalsIgnoreCase(pattern));
  }
}
