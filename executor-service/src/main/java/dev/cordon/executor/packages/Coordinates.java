package dev.cordon.executor.packages;

import dev.cordon.platform.network.Objection;
import dev.cordon.platform.value.Excerpt;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The package that a registry's path leads to. */
record Coordinates(String manager, String name, String version, String file) {
  private static final int LONGEST = 250;

  private static final Map<String, List<Pattern>> PATHS =
      Map.of(
          "npm",
              patterns(
                  "(?:.*/)??(?<name>(?:@[^/]+/)?(?<bare>[^/]+))/-/(?:@[^/]+/)?\\k<bare>-(?<version>[^/]+)\\.tgz",
                  "download/(?<name>@[^/]+/[^/]+)/(?<version>[^/]+)/[^/]+"),
          "maven",
              patterns(
                  "(?<name>.+/(?<bare>[^/]+))/(?<version>[^/]+)/\\k<bare>-[^/]+(?<!\\.pom|\\.module|\\.sha1|\\.sha256|\\.sha512|\\.md5|\\.asc)"),
          "pip",
              patterns(
                  "(?:.*/)?(?<name>[^/-]+)-(?<version>[^/-]+)-[^/]+\\.(?:whl|egg)",
                  "(?:.*/)?(?<name>[^/]+)-(?<version>\\d[^/-]*)\\.(?:tar\\.\\w+|tgz|zip)"),
          "cargo",
              patterns(
                  "(?:.*/)?(?<name>[^/]+)/(?<version>\\d[^/]*)/download",
                  "(?:.*/)?(?<name>[^/]+?)-(?<version>\\d+\\.\\d+\\.\\d+[^/]*)\\.crate"),
          "go", patterns("(?<name>.+)/@v/(?<version>[^/]+)\\.zip"),
          "apt", patterns("(?:.*/)?(?<name>[^/_]+)_(?<version>[^/_]+)_[^/]+\\.u?deb"));

  private static final Pattern ARCHIVE = Pattern.compile("(?i).*\\.(tgz|jar|whl|crate|zip|deb)");

  /**
   * Empty for an index or other metadata. An archive is a package, even one whose name cannot be
   * read.
   */
  static Optional<Coordinates> of(String manager, String written) {
    String path = written.replaceFirst("/$", "");
    String file = Excerpt.of(path.substring(path.lastIndexOf('/') + 1), LONGEST);
    for (Pattern pattern : PATHS.getOrDefault(manager, List.of())) {
      Matcher parts = pattern.matcher(path);
      if (parts.matches()) {
        return Optional.of(
            new Coordinates(
                manager,
                spelled(manager, parts.group("name")),
                Excerpt.of(parts.group("version"), LONGEST),
                file));
      }
    }
    boolean archive =
        manager.equals("npm")
            ? path.contains("/-/") && !path.contains("-/npm/v1/")
            : ARCHIVE.matcher(path).matches();
    return archive
        ? Optional.of(
            new Coordinates(manager, npmOwner(manager, path).orElse(file), "unknown", file))
        : Optional.empty();
  }

  /** The entry that a lockfile would have for it. */
  String key() {
    return manager + " " + Objection.sameName(manager, name) + " " + version;
  }

  private static Optional<String> npmOwner(String manager, String path) {
    return manager.equals("npm")
        ? Optional.of(Excerpt.of(path.substring(0, path.indexOf("/-/")), LONGEST))
        : Optional.empty();
  }

  private static String spelled(String manager, String name) {
    return Excerpt.of(
        switch (manager) {
          case "maven" -> name.replaceFirst("/(?=[^/]+$)", ":").replace('/', '.');
          case "go" ->
              Pattern.compile("!([a-z])")
                  .matcher(name)
                  .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
          case "pip" -> Objection.sameName(manager, name);
          default -> name;
        },
        LONGEST);
  }

  private static List<Pattern> patterns(String... texts) {
    return Stream.of(texts).map(text -> Pattern.compile(text, Pattern.CASE_INSENSITIVE)).toList();
  }
}
