package dev.cordon.executor.bubblewrap;

import dev.cordon.executor.layout.Mount;
import dev.cordon.executor.layout.StateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The parts of the node that a sandbox sees, all read-only.
 *
 * @param links top-level links such as {@code /bin}, and their targets
 * @param secrets paths that these mounts would show, and that must be covered
 */
record NodeView(
    List<Mount> system,
    Map<String, String> links,
    List<Mount> toolchains,
    List<Path> secrets,
    Map<String, String> variables) {
  static final String EMPTY_MAVEN_SETTINGS = "<settings/>\n";

  private static final List<String> SYSTEM =
      List.of("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store");

  /** Where package managers keep logins, below an installation. */
  private static final List<String> CREDENTIALS =
      List.of(
          "etc/npmrc",
          "etc/pip.conf",
          "etc/gitconfig",
          "pip.conf",
          "conf/settings.xml",
          ".npmrc",
          ".condarc",
          ".netrc",
          ".git",
          "credentials",
          "credentials.toml",
          "gradle.properties");

  static NodeView of(Map<String, String> environment, Path cordonHome) throws IOException {
    List<Mount> system = new ArrayList<>();
    Map<String, String> links = new TreeMap<>();
    for (String name : SYSTEM) {
      Path folder = Path.of(name);
      if (Files.isSymbolicLink(folder)) {
        links.put(name, Files.readSymbolicLink(folder).toString());
      } else if (Files.isDirectory(folder)) {
        system.add(Mount.inPlace(folder));
      }
    }
    Toolchains found =
        Toolchains.find(environment, cordonHome, SYSTEM.stream().map(Path::of).toList());

    Set<Path> sensitive = new TreeSet<>(found.privateFolders());
    sensitive.addAll(found.hooks());
    for (Path installation : found.installations()) {
      for (String name : CREDENTIALS) {
        Path file = installation.resolve(name);
        if (Files.exists(file)) {
          sensitive.add(file.toRealPath());
        }
      }
    }
    Set<Path> secrets = new TreeSet<>();
    for (Mount mount : Stream.concat(system.stream(), found.mounts().stream()).toList()) {
      sensitive.stream()
          .filter(path -> path.startsWith(mount.source()) && Files.exists(path))
          .filter(
              path -> found.mounts().stream().noneMatch(inner -> inner.source().startsWith(path)))
          .forEach(
              path ->
                  secrets.add(Path.of(mount.target()).resolve(mount.source().relativize(path))));
    }
    List<Path> outermost =
        secrets.stream()
            .filter(
                path ->
                    secrets.stream()
                        .noneMatch(other -> !other.equals(path) && path.startsWith(other)))
            .toList();
    return new NodeView(system, links, found.mounts(), outermost, found.variables());
  }

  List<Mount> masks(StateFolder state) {
    List<Mount> masks = new ArrayList<>();
    for (Path secret : secrets) {
      if (Files.exists(secret)) {
        Path cover =
            Files.isDirectory(secret)
                ? state.emptyFolder()
                : secret.endsWith("settings.xml")
                    ? state.etc().resolve("maven/settings.xml")
                    : state.emptyFile();
        masks.add(Mount.readOnly(cover, secret.toString()));
      }
    }
    return masks;
  }
}
