package dev.cordon.policy.change;

import dev.cordon.platform.json.Json;
import dev.cordon.platform.value.Excerpt;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Lists the dependencies that a manifest declares. It reads the usual ways of writing them, to give
 * a reviewer names; that the file changed is reported whatever it finds.
 */
final class Manifests {
  static final List<PathPattern> FILES =
      PathPattern.all(
          """
          package.json composer.json requirements*.txt pyproject.toml Cargo.toml go.mod pom.xml Gemfile build.gradle
          build.gradle.kts package-lock.json npm-shrinkwrap.json pnpm-lock.yaml *.lock *.lockb go.sum Pipfile setup.py
          libs.versions.toml *.csproj Package.swift mix.exs pubspec.yaml .gitmodules
          """);

  private static final int LONGEST_LINE = 1000;
  private static final Pattern REQUIREMENT =
      Pattern.compile("^\\s*+([A-Za-z0-9][\\w.-]*+)([^#]*+)");
  private static final Pattern GO =
      Pattern.compile(
          "^\\s*+(?:require\\s++|replace\\s++)?([\\w-]++\\.\\S++)\\s++((?:v|=>)(?:(?!//).)*+)");
  private static final Pattern GEM =
      Pattern.compile("^\\s*+gem\\s++['\"]([^'\"]++)['\"],?([^#]*+)");
  private static final Pattern GRADLE =
      Pattern.compile("['\"]([\\w.-]++:[\\w.-]++):?([^'\"]*+)['\"]");
  private static final Pattern TOML_KEY = Pattern.compile("^\\s*+\"?([\\w.-]++)\"?\\s*+=([^#]*+)");
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*+)\"|'([^']*+)'");
  private static final Pattern MAVEN =
      Pattern.compile("<(/?)(dependency|plugin|groupId|artifactId|version|exclusions)>([^<]*+)");

  private Manifests() {}

  /**
   * What differs between two versions of a file, each as "added", "removed" or "changed" and the
   * dependency.
   */
  static List<String> changes(String name, String before, String after) {
    try {
      return changes(read(name, before), read(name, after));
    } catch (JacksonException notJson) {
      return List.of();
    }
  }

  private static List<String> changes(Map<String, String> was, Map<String, String> is) {
    Set<String> names = new TreeSet<>(was.keySet());
    names.addAll(is.keySet());
    List<String> changes = new ArrayList<>();
    for (String each : names) {
      if (!was.containsKey(each)) {
        changes.add(("added " + each + " " + is.get(each)).strip());
      } else if (!is.containsKey(each)) {
        changes.add("removed " + each);
      } else if (!was.get(each).equals(is.get(each))) {
        changes.add("changed " + each + " from " + was.get(each) + " to " + is.get(each));
      }
    }
    return changes;
  }

  private static Map<String, String> read(String name, String saved) {
    String text = saved.startsWith("\ufeff") ? saved.substring(1) : saved;
    List<String> lines = text.lines().map(line -> Excerpt.of(line, LONGEST_LINE)).toList();
    return switch (name) {
      case "package.json", "composer.json" -> json(text);
      case "Cargo.toml", "pyproject.toml" -> toml(lines);
      case "pom.xml" -> maven(text);
      case "go.mod" -> matching(GO, lines);
      case "Gemfile" -> matching(GEM, lines);
      case "build.gradle", "build.gradle.kts" -> matching(GRADLE, lines);
      default -> name.startsWith("requirements") ? matching(REQUIREMENT, lines) : Map.of();
    };
  }

  private static Map<String, String> matching(Pattern form, List<String> lines) {
    Map<String, String> found = new HashMap<>();
    lines.stream()
        .map(form::matcher)
        .filter(Matcher::find)
        .forEach(it -> put(found, it.group(1), it.group(2)));
    return found;
  }

  private static Map<String, String> json(String text) {
    Map<String, String> found = new HashMap<>();
    JsonNode root = Json.MAPPER.readTree(text);
    for (String section :
        List.of(
            "dependencies",
            "devDependencies",
            "optionalDependencies",
            "peerDependencies",
            "overrides",
            "resolutions",
            "require",
            "require-dev")) {
      root.path(section)
          .properties()
          .forEach(entry -> put(found, entry.getKey(), entry.getValue().toString()));
    }
    return found;
  }

  /**
   * Tables of dependencies, as Cargo and Poetry have them, and arrays of requirements, as pip has.
   */
  private static Map<String, String> toml(List<String> lines) {
    Map<String, String> found = new HashMap<>();
    List<String> requirements = new ArrayList<>();
    String table = "";
    boolean inArray = false;
    for (String line : lines) {
      Matcher key = TOML_KEY.matcher(line);
      if (!inArray && line.strip().startsWith("[")) {
        table = line.strip().replaceAll("[\\[\\]]|\\s*+#.*", "");
      } else if (!inArray && key.find()) {
        boolean ofLists =
            table.endsWith("optional-dependencies") || table.equals("dependency-groups");
        inArray =
            key.group(2).strip().startsWith("[")
                && (ofLists || key.group(1).equals("dependencies"));
        if (!inArray && table.endsWith("dependencies")) {
          put(found, key.group(1), key.group(2));
        } else if (!inArray && table.contains("dependencies.")) {
          put(found, table.substring(table.lastIndexOf('.') + 1), line);
        }
      }
      if (inArray) {
        QUOTED
            .matcher(line)
            .results()
            .forEach(it -> requirements.add(it.group().substring(1, it.group().length() - 1)));
        inArray = !QUOTED.matcher(line).replaceAll("").contains("]");
      }
    }
    found.putAll(matching(REQUIREMENT, requirements));
    return found;
  }

  private static Map<String, String> maven(String text) {
    Map<String, String> found = new HashMap<>();
    Deque<Map<String, String>> open = new ArrayDeque<>();
    for (Matcher tag = MAVEN.matcher(text); tag.find(); ) {
      boolean closes = !tag.group(1).isEmpty();
      if (!Set.of("dependency", "plugin", "exclusions").contains(tag.group(2))) {
        if (!closes && !open.isEmpty()) {
          open.element().putIfAbsent(tag.group(2), tag.group(3).strip());
        }
      } else if (!closes) {
        open.push(new HashMap<>());
      } else if (!open.isEmpty()) {
        Map<String, String> parts = open.pop();
        if (!tag.group(2).equals("exclusions")) {
          put(
              found,
              parts.getOrDefault("groupId", "") + ":" + parts.get("artifactId"),
              parts.getOrDefault("version", ""));
        }
      }
    }
    return found;
  }

  private static void put(Map<String, String> found, String name, String version) {
    found.merge(
        name,
        version.replaceAll("[\"']", "").strip(),
        (one, other) -> Excerpt.of(one + ", " + other, LONGEST_LINE));
  }
}
