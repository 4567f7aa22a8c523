package dev.cordon.executor.limits;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One cgroup's folder. Version 2 has one for all controllers, and version 1 one for each. */
public record Cgroup(Path folder, int version) {
  private static final Pattern ESCAPE = Pattern.compile("\\\\([0-7]{3})");

  /** Where a process is, for each controller that this process can see. */
  public static Map<Controller, Cgroup> of(long pid) {
    try {
      return locate(
          Files.readAllLines(Path.of("/proc/" + pid + "/cgroup"), StandardCharsets.ISO_8859_1),
          Files.readAllLines(Path.of("/proc/self/mountinfo"), StandardCharsets.ISO_8859_1));
    } catch (IOException e) {
      return Map.of();
    }
  }

  /** A controller that is mounted as version 1 is not available as version 2. */
  static Map<Controller, Cgroup> locate(List<String> memberships, List<String> mounts) {
    Map<Controller, Cgroup> found = new EnumMap<>(Controller.class);
    for (Controller controller : Controller.values()) {
      find(memberships, mounts, controller.key())
          .or(() -> find(memberships, mounts, ""))
          .ifPresent(cgroup -> found.put(controller, cgroup));
    }
    return found;
  }

  /** How often the kernel has killed for memory here, or refused a new process; 0 if unknown. */
  long breaches(Controller controller) {
    String file =
        controller == Controller.PIDS
            ? "pids.events"
            : version == 2 ? "memory.events" : "memory.oom_control";
    String label = controller == Controller.PIDS ? "max " : "oom_kill ";
    try {
      return Files.readAllLines(folder.resolve(file)).stream()
          .filter(line -> line.startsWith(label))
          .mapToLong(line -> Long.parseLong(line.substring(label.length())))
          .sum();
    } catch (IOException e) {
      return 0;
    }
  }

  void write(String file, Object value) throws IOException {
    Files.writeString(folder.resolve(file), value.toString());
  }

  List<String> words(String file) throws IOException {
    return Stream.of(Files.readString(folder.resolve(file)).split("\\s+", -1))
        .filter(word -> !word.isEmpty())
        .toList();
  }

  Cgroup child(String name) {
    return new Cgroup(folder.resolve(name), version);
  }

  private static Optional<Cgroup> find(
      List<String> memberships, List<String> mounts, String controller) {
    return memberships.stream()
        .map(line -> line.split(":", 3))
        .filter(fields -> lists(fields[1], controller))
        .flatMap(
            fields ->
                mounts.stream()
                    .flatMap(mount -> under(mount, controller, Path.of(fields[2])).stream()))
        .findFirst();
  }

  private static Optional<Cgroup> under(String mount, String controller, Path path) {
    String[] fields = mount.split(" ", -1);
    String type = fields[fields.length - 3];
    boolean fits =
        controller.isEmpty()
            ? type.equals("cgroup2")
            : type.equals("cgroup") && lists(fields[fields.length - 1], controller);
    if (!fits || path.toString().contains("/..") || !path.startsWith(unescape(fields[3]))) {
      return Optional.empty();
    }
    return Optional.of(
        new Cgroup(
            unescape(fields[4]).resolve(unescape(fields[3]).relativize(path)),
            controller.isEmpty() ? 2 : 1));
  }

  private static boolean lists(String commaSeparated, String word) {
    return List.of(commaSeparated.split(",", -1)).contains(word);
  }

  private static Path unescape(String field) {
    return Path.of(
        ESCAPE
            .matcher(field)
            .replaceAll(
                code ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(code.group(1), 8)))));
  }
}
