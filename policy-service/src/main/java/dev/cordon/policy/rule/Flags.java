package dev.cordon.policy.rule;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** How programs spell their options, and which options take the next word as their value. */
final class Flags {
  private static final Set<String> NO_CLUSTERS =
      Set.of("find", "terraform", "go", "java", "mvn", "gradle", "gcc", "openssl", "flyway");
  private static final Set<String> GIT_VALUED =
      Set.of(
          "-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env", "--attr-source");
  private static final Map<String, Set<String>> NO_VALUE =
      Map.of(
          "git", Set.of("-p", "-P", "--paginate", "--no-pager", "--bare", "--no-optional-locks"),
          "npm", Set.of("-s", "--silent", "-q", "--quiet", "-g", "--global", "-y", "--yes"),
          "pip", Set.of("-q", "--quiet", "-v", "--verbose"));

  private Flags() {}

  /** The flags in one word, each under its usual name: {@code -rf} holds two. */
  static List<String> in(String program, String word) {
    String name = word.split("=", 2)[0];
    if (name.startsWith("--") || NO_CLUSTERS.contains(program)) {
      boolean oneDash = !name.startsWith("--") && name.length() > 2;
      return List.of(Aliases.word(program, oneDash ? "-" + name : name));
    }
    return name.chars().skip(1).mapToObj(c -> Aliases.word(program, "-" + (char) c)).toList();
  }

  /** Most programs take any unique start of a long option. */
  static boolean means(String given, String wanted) {
    return given.equals(wanted)
        || (given.length() > 2 && given.startsWith("--") && wanted.startsWith(given));
  }

  static boolean mayTakeValue(String program, String option) {
    return !option.contains("=") && !NO_VALUE.getOrDefault(program, Set.of()).contains(option);
  }

  static boolean mustTakeValue(String program, String option) {
    return program.equals("git") && GIT_VALUED.contains(option);
  }
}
