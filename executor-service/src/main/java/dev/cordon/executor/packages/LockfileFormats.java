package dev.cordon.executor.packages;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cordon.platform.json.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Knows a lockfile by its name, and reads the versions in it. */
final class LockfileFormats {
  /** A kind of lockfile, and how an entry gives a name and a version. */
  private record Format(String manager, Pattern file, Pattern entry) {
    Format(String manager, String file, String entry) {
      this(manager, Pattern.compile(file), Pattern.compile(entry, Pattern.MULTILINE));
    }
  }

  private static final String TOML = "^name = \"([^\"\\n]+)\"\\r?\\nversion = \"([^\"\\n]+)\"";
  private static final List<Format> FORMATS =
      List.of(
          new Format(
              "npm",
              "yarn\\.lock",
              "^\"?(?:[^\\s@]*+@npm:(?=@?[^@\\s,\"]++@))?(@?[^@\\s\"]++)@.*+\\r?\\n +version:? \"?([^\\s\"]+)"),
          new Format("npm", "pnpm-lock\\.yaml", "^  '?/?(@?[^@\\s']++)@(\\d[^\\s:'(]*)"),
          new Format("cargo", "Cargo\\.lock", TOML),
          new Format("pip", "(poetry|uv|pdm)\\.lock|pylock.*\\.toml", TOML),
          new Format(
              "pip",
              ".*(requirements|constraints).*\\.(txt|lock)",
              "^([\\w.-]++)(?:\\[[^]\\n]*+])? *===? *([\\w.!+-]+)"),
          new Format("go", "go\\.sum", "^(\\S++) (v[^\\s/]++) "));

  private static final Set<String> OF_NPM = Set.of("package-lock.json", "npm-shrinkwrap.json");

  private static final List<String> ENDINGS = List.of(".lock", ".yaml", ".toml", ".txt", ".sum");

  private LockfileFormats() {}

  /** Empty for a file that is no lockfile. */
  static Optional<String> managerOf(String name) {
    return OF_NPM.contains(name) ? Optional.of("npm") : formatOf(name).map(Format::manager);
  }

  /** A lockfile that cannot be read names nothing. */
  static Set<Coordinates> entries(String name, byte[] bytes) {
    Set<Coordinates> found = new HashSet<>();
    if (OF_NPM.contains(name)) {
      try {
        npm(Json.MAPPER.readTree(bytes), found);
      } catch (JacksonException e) {
        return Set.of();
      }
    }
    formatOf(name)
        .ifPresent(
            format ->
                format
                    .entry()
                    .matcher(new String(bytes, ISO_8859_1))
                    .results()
                    .map(
                        entry ->
                            new Coordinates(format.manager(), entry.group(1), entry.group(2), ""))
                    .forEach(found::add));
    return found;
  }

  private static Optional<Format> formatOf(String name) {
    // Most of a checkout's files are passed over here, without a pattern.
    return ENDINGS.stream().noneMatch(name::endsWith)
        ? Optional.empty()
        : FORMATS.stream().filter(format -> format.file().matcher(name).matches()).findFirst();
  }

  private static void npm(JsonNode lock, Set<Coordinates> found) {
    for (String section : List.of("packages", "dependencies")) {
      for (Map.Entry<String, JsonNode> entry : lock.path(section).properties()) {
        JsonNode item = entry.getValue();
        boolean ownProject = entry.getKey().isEmpty();
        if (!ownProject && item.path("version").isString()) {
          String name =
              item.path("name").isString()
                  ? item.get("name").asString()
                  : entry.getKey().replaceFirst("^.*node_modules/", "");
          found.add(new Coordinates("npm", name, item.get("version").asString(), ""));
        }
        npm(item, found);
      }
    }
  }
}
