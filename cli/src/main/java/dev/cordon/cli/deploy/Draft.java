package dev.cordon.cli.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.cli.client.Problem;
import dev.cordon.platform.disk.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Changes to a site's files, kept in memory until all of them are known to be possible. */
final class Draft {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final Pattern BLANK = Pattern.compile("@\\{([a-z0-9-]+)}");

  private final Path site;
  private final Map<String, String> files = new LinkedHashMap<>();

  Draft(Path site) {
    this.site = site;
  }

  /** 256 random bits, in characters that no format has to quote. */
  static String secret() {
    byte[] bytes = new byte[32];
    RANDOM.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  /** A resource, with each {@code @{name}} filled in from names and values in turn. */
  static String template(String name, Object... namesAndValues) throws IOException {
    List<Object> given = List.of(namesAndValues);
    Map<Object, Object> values = new LinkedHashMap<>();
    for (int i = 0; i < given.size(); i += 2) {
      values.put(given.get(i), given.get(i + 1));
    }
    try (InputStream in = Objects.requireNonNull(Draft.class.getResourceAsStream(name), name)) {
      return BLANK
          .matcher(new String(in.readAllBytes(), UTF_8))
          .replaceAll(
              blank ->
                  Matcher.quoteReplacement(
                      Objects.requireNonNull(values.get(blank.group(1)), blank.group())
                          .toString()));
    }
  }

  String read(String file) throws IOException {
    String known = files.get(file);
    try {
      return known != null ? known : Files.readString(site.resolve(file));
    } catch (NoSuchFileException e) {
      throw Problem.file("cannot read " + site.resolve(file), e);
    }
  }

  void put(String file, String text) {
    files.put(file, text);
  }

  /** The names of the new files in a folder. */
  List<String> namesIn(String folder) {
    return files.keySet().stream()
        .filter(file -> file.startsWith(folder + "/"))
        .map(file -> file.substring(folder.length() + 1))
        .sorted()
        .toList();
  }

  /** Adds a line at a file's end. It replaces any with that key, which a crash may have left. */
  void append(String file, String key, String value) throws IOException {
    List<String> lines = without(file, key);
    lines.add(key + value);
    put(file, String.join("\n", lines) + "\n");
  }

  /** As {@link #append}, but below the line that starts with {@code above}. */
  void insert(String file, String above, String key, String value) throws IOException {
    List<String> lines = without(file, key);
    String anchor =
        lines.stream()
            .filter(line -> line.startsWith(above))
            .findFirst()
            .orElseThrow(() -> changedByHand(file, above));
    lines.add(lines.indexOf(anchor) + 1, key + value);
    put(file, String.join("\n", lines) + "\n");
  }

  Problem changedByHand(String file, String line) {
    return Problem.badInput(
        "bad_site",
        "%s needs a line that starts with '%s'; nothing was changed"
            .formatted(site.resolve(file), line));
  }

  /**
   * Writes the files, and last the one named, whose presence says that all are there.
   *
   * <p>The site's own folder keeps other users out. What is in a process's folder can be read by
   * any, since that folder is mounted for a user whose id is not known here.
   */
  void commit(String last) throws IOException {
    files.put(last, Objects.requireNonNull(files.remove(last)));
    for (Map.Entry<String, String> file : files.entrySet()) {
      write(site, file.getKey(), file.getValue());
    }
  }

  static void write(Path site, String name, String text) throws IOException {
    Path file = site.resolve(name);
    Path folder = Objects.requireNonNull(file.getParent());
    boolean mounted = !folder.equals(site);
    if (mounted) {
      Files.setAttribute(Disk.privateFolder(folder), "unix:mode", 0755);
    }
    Disk.write(file, text.getBytes(UTF_8));
    if (mounted) {
      Files.setAttribute(file, "unix:mode", 0644);
    }
  }

  private List<String> without(String file, String key) throws IOException {
    return new ArrayList<>(read(file).lines().filter(line -> !line.startsWith(key)).toList());
  }
}
