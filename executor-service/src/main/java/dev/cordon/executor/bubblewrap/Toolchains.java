package dev.cordon.executor.bubblewrap;

import dev.cordon.executor.layout.Identity;
import dev.cordon.executor.layout.Mount;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds what the programs on a {@code PATH} need. It takes named parts of each installation and
 * leaves the rest, because the folder above a {@code bin} may be anything.
 */
final class Toolchains {
  private static final List<String> PARTS =
      List.of(
          "bin",
          "sbin",
          "lib",
          "lib64",
          "libexec",
          "include",
          "share",
          "conf",
          "boot",
          "jmods",
          "jre",
          "release",
          "pyvenv.cfg");
  private static final List<String> GO_PARTS = List.of("src", "pkg", "go.env", "VERSION");

  /** Of a version manager whose programs are shims, such as pyenv. */
  private static final List<String> MANAGER_PARTS =
      List.of(
          "bin",
          "shims",
          "libexec",
          "plugins",
          "versions",
          "version",
          "pyenv.d",
          "rbenv.d",
          "nodenv.d");

  /** A sandbox has its own of these. */
  private static final List<String> RESERVED =
      List.of("/workspace", Identity.HOME, "/.cordon", "/etc", "/proc", "/sys", "/dev", "/var/tmp");

  private final Map<String, String> environment;
  private final Path cordonHome;
  private final List<Path> system;
  private final Set<Path> homes = new HashSet<>();
  private final TreeMap<Path, Path> shown = new TreeMap<>();
  private final Set<Path> installations = new TreeSet<>();
  private final Set<Path> hooks = new TreeSet<>();
  private final Map<String, String> variables = new HashMap<>();

  private Toolchains(Map<String, String> environment, Path cordonHome, List<Path> system) {
    this.environment = environment;
    this.cordonHome = real(cordonHome);
    this.system = system;
    homes.add(real(Path.of(environment.getOrDefault("HOME", "/root"))));
    homes.add(real(Path.of(System.getProperty("user.home"))));
    homes.add(Path.of("/root"));
  }

  static Toolchains find(Map<String, String> environment, Path cordonHome, List<Path> system) {
    Toolchains found = new Toolchains(environment, cordonHome, system);
    Set<String> path = new LinkedHashSet<>();
    for (Path folder :
        folders(environment.getOrDefault("PATH", "") + ":/usr/local/bin:/usr/bin:/bin")) {
      if (found.addPrograms(folder) && path.add(folder.toString())) {
        found.followLinks(folder);
      }
    }
    found.variables.put("PATH", String.join(":", path));
    for (Path java : folders(environment.getOrDefault("JAVA_HOME", ""))) {
      if (found.addPrograms(java.resolve("bin"))) {
        found.variables.put("JAVA_HOME", java.toString());
      }
    }
    return found;
  }

  /** The entries of a search path that are absolute and exist. */
  static List<Path> folders(String searchPath) {
    return Stream.of(searchPath.split(":", -1))
        .filter(entry -> entry.startsWith("/"))
        .map(entry -> Path.of(entry).normalize())
        .filter(Files::isDirectory)
        .toList();
  }

  List<Mount> mounts() {
    return shown.entrySet().stream()
        .filter(
            entry ->
                shown.headMap(entry.getKey()).keySet().stream()
                    .noneMatch(entry.getKey()::startsWith))
        .map(entry -> Mount.readOnly(entry.getValue(), entry.getKey().toString()))
        .toList();
  }

  Set<Path> installations() {
    return installations;
  }

  Map<String, String> variables() {
    return variables;
  }

  /** Scripts that would fail an install that has succeeded, by writing to a read-only toolchain. */
  Set<Path> hooks() {
    return hooks;
  }

  Set<Path> privateFolders() {
    Set<Path> folders = new HashSet<>(homes);
    folders.add(cordonHome);
    return folders;
  }

  /** Returns whether the folder's programs can be run in a sandbox. */
  private boolean addPrograms(Path folder) {
    if (!show(folder)) {
      return false;
    }
    Path above = folder.getParent();
    if (above == null) {
      return true;
    }
    if (Files.exists(folder.resolve("rustup"))) {
      addRustup();
    }
    if (folder.endsWith("shims") && Files.isDirectory(above.resolve("versions"))) {
      MANAGER_PARTS.forEach(part -> show(above.resolve(part)));
      installations.addAll(entries(above.resolve("versions")));
      if (above.toString().endsWith("pyenv")) {
        variables.put("PYENV_ROOT", above.toString());
        hooks.add(real(above.resolve("pyenv.d/exec/pip-rehash.bash")));
      }
    } else if (folder.endsWith("bin") && !isPrivate(real(above))) {
      addInstallation(above);
    }
    return true;
  }

  private void addInstallation(Path folder) {
    installations.add(folder);
    if (folder.endsWith(".local")) {
      show(folder.resolve("lib"));
    } else if (!Files.exists(folder.resolve(".git"))) {
      PARTS.forEach(part -> show(folder.resolve(part)));
      if (Files.exists(folder.resolve("bin/gofmt")) && Files.exists(folder.resolve("VERSION"))) {
        GO_PARTS.forEach(part -> show(folder.resolve(part)));
      }
    }
  }

  private void addRustup() {
    Path rustup =
        Path.of(
            environment.getOrDefault(
                "RUSTUP_HOME", environment.getOrDefault("HOME", "/root") + "/.rustup"));
    if (show(rustup.resolve("toolchains")) && show(rustup.resolve("settings.toml"))) {
      // It refuses to run if it would have to make these.
      Stream.of("update-hashes", "downloads", "tmp").forEach(part -> show(rustup.resolve(part)));
      variables.put("RUSTUP_HOME", rustup.toString());
    }
  }

  /** A program on the path is often a link into an installation that is not. */
  private void followLinks(Path folder) {
    entries(folder).stream()
        .filter(Files::isSymbolicLink)
        .map(Toolchains::real)
        .filter(program -> Files.isRegularFile(program) && Files.isExecutable(program))
        .forEach(
            program -> {
              Path above = Objects.requireNonNull(program.getParent());
              if (!above.endsWith("bin")) {
                show(program);
              } else if (!installations.contains(above.getParent())) {
                addPrograms(above);
              }
            });
  }

  /** The programs of a folder that cannot be listed still run, so that is no error. */
  private static List<Path> entries(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    } catch (IOException | UncheckedIOException e) {
      return List.of();
    }
  }

  /** Shows a path where it is named and where it really is. Returns whether it is visible. */
  private boolean show(Path path) {
    Path real = real(path);
    if (!path.isAbsolute()
        || !Files.exists(real)
        || isPrivate(real)
        || real.startsWith(cordonHome)
        || RESERVED.stream()
            .anyMatch(reserved -> path.startsWith(reserved) || real.startsWith(reserved))) {
      return false;
    }
    for (Path place : List.of(path, real)) {
      if (system.stream().noneMatch(place::startsWith)) {
        shown.put(place, real);
      }
    }
    return true;
  }

  /** Whether it is, or holds, a home or a folder that everyone on the node shares. */
  private boolean isPrivate(Path real) {
    return (real.getNameCount() < 2 && !system.contains(real))
        || (real.startsWith("/home") && real.getNameCount() == 2)
        || (system.stream().noneMatch(real::startsWith)
            && privateFolders().stream().anyMatch(folder -> folder.startsWith(real)))
        || homes.contains(real);
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path;
    }
  }
}
