package dev.cordon.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.client.ServerJar;
import dev.cordon.cli.terminal.Style;
import dev.cordon.platform.agent.Installation;
import dev.cordon.platform.agent.KnownCli;
import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.secret.SecretStore;
import dev.cordon.platform.value.Excerpt;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Fetches through npm, so the user's registry settings hold. No script of a package runs. */
@Command(
    name = "install",
    description = "Fetch the version of Claude Code or Codex that Cordon is tested with.")
final class AgentInstall implements Action {
  @Parameters(paramLabel = "claude|codex", description = "Which CLI.")
  String name = "";

  @Override
  public int run(Session session) throws IOException {
    KnownCli cli =
        KnownCli.named(name)
            .orElseThrow(
                () ->
                    Problem.badInput(
                        "usage",
                        "Cordon installs claude or codex; give any other CLI a profile in config.yaml"));
    ServerJar.requireLinux();
    Path home = session.home().folder();
    Path prefix = cli.prefix(home);
    if (Installation.in(prefix, cli).filter(found -> found.isTested(cli)).isEmpty()) {
      session.progress().row("fetching", cli.npmPackage() + "@" + cli.testedVersion()).flush();
      fetch(session, cli, prefix);
    }
    Path program = Installation.in(prefix, cli).orElseThrow().program();
    session
        .screen()
        .row("installed", Style.GOOD, name + " " + cli.testedVersion() + " in " + prefix);
    if (!SecretStore.ofNode(home).names().contains(cli.usualSecret())) {
      session
          .hints()
          .show(session.screen(), "next", "secret set " + cli.usualSecret(), "store its API key");
    }
    session.answer(
        Json.object()
            .with("name", name)
            .with("version", cli.testedVersion())
            .with("program", program.toString()));
    return 0;
  }

  /** A sandbox may run as another user, who must be able to read the files. */
  private static void fetch(Session session, KnownCli cli, Path prefix) throws IOException {
    Path draft = Files.createTempDirectory(Disk.privateFolder(prefix.resolveSibling("")), ".draft");
    try {
      ProcessBuilder builder =
          new ProcessBuilder(
              "sh",
              "-c",
              "umask 022; exec npm \"$@\"",
              "npm",
              "install",
              "--prefix",
              draft.toString(),
              "--ignore-scripts",
              "--include=optional",
              "--no-audit",
              "--no-fund",
              "--no-update-notifier",
              "--loglevel=error",
              cli.npmPackage() + "@" + cli.testedVersion());
      builder.environment().clear();
      builder.environment().putAll(session.environment());
      Process npm = builder.directory(draft.toFile()).redirectErrorStream(true).start();
      npm.getOutputStream().close();
      String said = new String(npm.getInputStream().readAllBytes(), UTF_8).strip();
      int code = npm.onExit().join().exitValue();
      if (code == 127) {
        throw Problem.failed(
            "install_failed",
            "this needs npm; install Node.js, or put " + cli + " on the server's PATH yourself");
      }
      if (code != 0 || Installation.in(draft, cli).filter(found -> found.isTested(cli)).isEmpty()) {
        throw Problem.failed(
            "install_failed",
            "npm did not install "
                + cli
                + " for Linux on this processor\n"
                + Excerpt.of(said, 2000));
      }
      remove(prefix);
      Files.move(draft, prefix, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      remove(draft);
    }
  }

  private static void remove(Path folder) throws IOException {
    if (Files.exists(folder)) {
      try (Stream<Path> paths = Files.walk(folder)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
  }
}
