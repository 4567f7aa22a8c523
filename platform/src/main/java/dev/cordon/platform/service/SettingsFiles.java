package dev.cordon.platform.service;

import dev.cordon.platform.document.InputError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.core.Ordered;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

/**
 * Reads the files that {@code cordon.settings} names, which keep secrets out of a process's
 * arguments and variables. Those two come first, and then a later file before an earlier one.
 */
final class SettingsFiles
    implements ApplicationListener<ApplicationEnvironmentPreparedEvent>, Ordered {
  @Override
  public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
    checkNames(event.getArgs());
    addTo(event.getEnvironment());
  }

  /** Before logging is set up, which has settings too. */
  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }

  static void checkNames(String... arguments) {
    for (String argument : arguments) {
      String name = argument.replaceFirst("(?s)^--cordon\\.([^=]*).*", "$1");
      if (argument.startsWith("--cordon.") && !name.equals("settings")) {
        SettingNames.objection(name)
            .ifPresent(
                objection -> {
                  throw new IllegalArgumentException(objection);
                });
      }
    }
  }

  static void addTo(ConfigurableEnvironment environment) {
    Map<String, Object> settings = new HashMap<>();
    for (String file : environment.getProperty("cordon.settings", "").split(",", -1)) {
      if (!file.isBlank()) {
        settings.putAll(read(Path.of(file.strip())));
      }
    }
    environment
        .getPropertySources()
        .addAfter(
            StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME,
            new MapPropertySource("cordon.settings", settings));
  }

  /** A value is the rest of its line, as it stands. No error quotes one, since it may be secret. */
  private static Map<String, String> read(Path file) {
    List<String> lines;
    try {
      lines = Files.readString(file).replaceFirst("^\uFEFF", "").lines().toList();
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "cannot read " + file + ", which cordon.settings names, as UTF-8 text", e);
    }
    Map<String, String> settings = new HashMap<>();
    for (int number = 1; number <= lines.size(); number++) {
      String line = lines.get(number - 1).strip();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      String[] parts = line.split("\\s*=\\s*", 2);
      String name = parts[0];
      if (parts.length < 2 || !name.matches("[a-z][\\w.-]*")) {
        throw new InputError(file.toString(), number, "write each setting as NAME=VALUE");
      }
      boolean springs = name.startsWith("server.") || name.startsWith("logging.");
      Optional<String> objection = springs ? Optional.empty() : SettingNames.objection(name);
      if (objection.isPresent()) {
        throw new InputError(file.toString(), number, objection.get());
      }
      if (parts[1].contains("${")) {
        // Spring would put another setting in its place.
        throw new InputError(file.toString(), number, "a value cannot hold ${");
      }
      if (settings.put(springs ? name : "cordon." + name, parts[1]) != null) {
        throw new InputError(file.toString(), number, name + " is set twice");
      }
    }
    return settings;
  }
}
