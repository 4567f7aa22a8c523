package dev.cordon.platform.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.json.Lenient;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A known CLI's native program on this node. Its npm launcher is passed over, so that a sandbox
 * needs no Node.js, and nothing is run to learn its version.
 *
 * @param root the file or folder that a sandbox needs
 * @param program the program: {@code root}, or a file in it
 */
public record Installation(Path root, Path program, Optional<String> version) {
  private static final Pattern VERSION =
      Pattern.compile("\\d+\\.\\d+\\.\\d+(-(alpha|beta|rc)[\\w.]*)?");
  private static final boolean ARM = "aarch64".equals(System.getProperty("os.arch"));

  /** The profile's program, or else the one that Cordon installed, or else the one on the PATH. */
  public static Optional<Installation> find(
      KnownCli cli, Optional<Path> named, Path home, String path) throws IOException {
    Path program = named.orElse(Path.of(cli.name()));
    Stream<Path> installed =
        named.isEmpty() ? Stream.of(launcherIn(cli.prefix(home), cli)) : Stream.empty();
    Stream<Path> onPath =
        Stream.of(path.split(":", -1))
            .filter(folder -> folder.startsWith("/"))
            .map(folder -> Path.of(folder).resolve(program));
    for (Path candidate :
        (program.isAbsolute() ? Stream.of(program) : Stream.concat(installed, onPath)).toList()) {
      Optional<Installation> found = at(cli, candidate);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  /** What npm has put under a prefix. */
  public static Optional<Installation> in(Path prefix, KnownCli cli) throws IOException {
    return at(cli, launcherIn(prefix, cli));
  }

  public boolean isTested(KnownCli cli) {
    return version.equals(Optional.of(cli.testedVersion()));
  }

  private static Path launcherIn(Path prefix, KnownCli cli) {
    return prefix.resolve("node_modules/.bin").resolve(cli.name());
  }

  private static Optional<Installation> at(KnownCli cli, Path named) throws IOException {
    if (!Files.isRegularFile(named)) {
      return Optional.empty();
    }
    Path file = named.toRealPath();
    if (isNative(file)) {
      return Optional.of(of(file));
    }
    String nativePackage =
        "node_modules/" + cli.npmPackage() + (ARM ? "-linux-arm64" : "-linux-x64");
    String inside =
        cli == KnownCli.claude
            ? "claude"
            : "vendor/" + (ARM ? "aarch64" : "x86_64") + "-unknown-linux-musl/bin/codex";
    for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
      Path program = folder.resolve(nativePackage).resolve(inside);
      if (Files.isRegularFile(program)) {
        return Optional.of(of(program.toRealPath()));
      }
    }
    return Optional.empty();
  }

  /** Codex keeps helper programs in a folder that its manifest marks. */
  private static Installation of(Path program) throws IOException {
    Path above = program.resolveSibling("..").normalize();
    Path manifest = above.resolve("codex-package.json");
    String version = program.getFileName().toString(); // Claude Code's own installer names it so.
    for (Path file :
        List.of(above.resolve("package.json"), program.resolveSibling("package.json"), manifest)) {
      if (Files.isRegularFile(file)) {
        version =
            Lenient.text(
                Lenient.parse(new String(Files.readAllBytes(file), UTF_8)).path("version"));
      }
    }
    return new Installation(
        Files.isRegularFile(manifest) ? above : program,
        program,
        Optional.of(version).filter(VERSION.asMatchPredicate()));
  }

  private static boolean isNative(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(4), "\177ELF".getBytes(UTF_8));
    }
  }
}
