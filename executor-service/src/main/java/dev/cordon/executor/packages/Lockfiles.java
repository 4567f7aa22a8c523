package dev.cordon.executor.packages;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.json.Json;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The versions that a checkout's lockfiles named before any command could change them. */
public final class Lockfiles {
  private static final int DEEPEST = 5;
  private static final long LARGEST = 64 << 20;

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

  private final Set<String> entries;

  private Lockfiles(Set<String> entries) {
    this.entries = entries;
  }

  /** Reads them once for a run, and from then on what {@code note} kept. No link is followed. */
  public static Lockfiles of(Path project, Path note) throws IOException {
    if (!Files.exists(note)) {
      Set<String> found = new TreeSet<>();
      Files.walkFileTree(
          project,
          Set.of(),
          DEEPEST,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
              return folder.endsWith(".git") || folder.endsWith("node_modules")
                  ? FileVisitResult.SKIP_SUBTREE
                  : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
                throws IOException {
              if (attributes.isRegularFile() && attributes.size() <= LARGEST) {
                read(file, found);
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
              return FileVisitResult.CONTINUE;
            }
          });
      Disk.write(note, String.join("\n", found).getBytes(UTF_8));
    }
    return new Lockfiles(Set.copyOf(Files.readAllLines(note)));
  }

  /** Maven and apt have no lockfile. */
  boolean name(Coordinates wanted) {
    return wanted.manager().equals("maven")
        || wanted.manager().equals("apt")
        || entries.contains(wanted.key());
  }

  private static void read(Path file, Set<String> found) throws IOException {
    String name = String.valueOf(file.getFileName());
    if (name.equals("package-lock.json") || name.equals("npm-shrinkwrap.json")) {
      try {
        npm(Json.MAPPER.readTree(Files.readAllBytes(file)), found);
      } catch (JacksonException expected) {
        // A lockfile that cannot be read names nothing.
      }
    }
    for (Format format : FORMATS) {
      if (format.file().matcher(name).matches()) {
        format
            .entry()
            .matcher(Files.readString(file, ISO_8859_1))
            .results()
            .forEach(
                entry ->
                    found.add(
                        new Coordinates(format.manager(), entry.group(1), entry.group(2), "")
                            .key()));
      }
    }
  }

  private static void npm(JsonNode lock, Set<String> found) {
    for (String section : List.of("packages", "dependencies")) {
      for (Map.Entry<String, JsonNode> entry : lock.path(section).properties()) {
        JsonNode item = entry.getValue();
        String name =
            item.path("name").isString()
                ? item.get("name").asString()
                : entry.getKey().replaceFirst("^.*node_modules/", "");
        if (item.path("version").isString()) {
          found.add(
              new Coordinates("npm", name, item.get("version").asString(), "")
                  .key()
                  .replaceAll("[\r\n]", ""));
        }
        npm(item, found);
      }
    }
  }
}
