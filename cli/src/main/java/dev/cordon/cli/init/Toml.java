package dev.cordon.cli.init;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which keys a TOML file has, by their whole dotted names, and their values as written. */
final class Toml {
  private static final Pattern TABLE = Pattern.compile("\\s*+\\[++([\\w.\"' -]++)]++\\s*+(#.*)?");
  private static final Pattern KEY = Pattern.compile("\\s*+([\\w.-]++|\"[\\w.-]++\")\\s*+=(.*)");

  private final Map<String, StringBuilder> values = new HashMap<>();

  Toml(String text) {
    String table = "";
    StringBuilder value = new StringBuilder();
    for (String line : text.lines().toList()) {
      Matcher heading = TABLE.matcher(line);
      Matcher key = KEY.matcher(line);
      if (heading.matches()) {
        table = bare(heading.group(1)) + ".";
        value = valueOf(table);
      } else if (key.matches()) {
        value = valueOf(table + bare(key.group(1)) + ".").append(key.group(2));
      } else if (!line.strip().startsWith("#")) {
        value.append('\n').append(line);
      }
    }
  }

  /** Whether there is such a key or table. */
  boolean has(String name) {
    return values.keySet().stream().anyMatch(key -> key.startsWith(name + "."));
  }

  String text(String key) {
    return values.getOrDefault(key + ".", new StringBuilder()) + "\n";
  }

  private StringBuilder valueOf(String key) {
    return values.computeIfAbsent(key, unused -> new StringBuilder());
  }

  /** A real name is short, and each key of a table repeats it. */
  private static String bare(String name) {
    return name.substring(0, Math.min(name.length(), 100)).replaceAll("[\"' ]", "");
  }
}
