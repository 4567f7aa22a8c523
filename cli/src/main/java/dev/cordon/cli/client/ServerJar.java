package dev.cordon.cli.client;

import dev.cordon.cli.archive.ClassArchive;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs programs from the server's jar, which the client does not load itself. */
public final class ServerJar {
  private static final String NAME = "cordon-standalone.jar";

  private ServerJar() {}

  /** A process for one of the jar's main classes, with {@code home} as its {@code CORDON_HOME}. */
  public static ProcessBuilder process(
      Map<String, String> environment, Home home, String mainClass, List<String> arguments) {
    requireLinux();
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:+UseSerialGC", "-Xms64m", "-XX:+ExitOnOutOfMemoryError"));
    // Later JDKs otherwise warn on standard error of what SQLite's driver and Netty do.
    command.add("-Dsun.misc.unsafe.memory.access=allow");
    if (Runtime.version().feature() >= 22) {
      command.add("--enable-native-access=ALL-UNNAMED");
    }
    // Standard output may be an answer in JSON, and what an archive lacks only costs time.
    command.addAll(List.of("-Xlog:disable", "-Xlog:all=warning,cds*=off:stderr"));
    archive()
        .filter(ClassArchive::isReady)
        .ifPresent(archive -> command.add("-XX:SharedArchiveFile=" + archive.file()));
    String options = environment.getOrDefault("CORDON_JAVA_OPTIONS", "").strip();
    if (!options.isEmpty()) {
      command.addAll(List.of(options.split("\\s+")));
    }
    command.addAll(List.of("-cp", jar().toString(), mainClass));
    command.addAll(arguments);

    ProcessBuilder process = new ProcessBuilder(command);
    process.environment().remove("CORDON_TOKEN");
    process.environment().put("CORDON_HOME", home.folder().toString());
    // Java takes the encoding of file names from the locale, and repositories hold all sorts.
    process.environment().put("LC_ALL", "C.UTF-8");
    return process;
  }

  /** Refuses, on another system, what only a machine with the server can do. */
  public static void requireLinux() {
    String system = System.getProperty("os.name");
    if (!system.equals("Linux")) {
      throw Problem.failed(
          "needs_linux",
          String.join(
              "\n",
              "this needs Cordon's server on this machine, and the server runs only on Linux",
              system.startsWith("Windows")
                  ? "To have one here, run `wsl --install`, and install Cordon inside WSL2."
                  : "To have one here, install Cordon in a Linux virtual machine, such as Lima's or UTM's.",
              "To use your team's, set CORDON_URL and CORDON_TOKEN, or run: cordon login",
              "The steps are in docs/install.md."));
    }
  }

  static Optional<ClassArchive> archive() {
    return ClassArchive.of("server", jar().toString());
  }

  /** It lies beside the client's jar, or else where Maven built it. */
  private static Path jar() {
    try {
      Path own =
          Path.of(ServerJar.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      return Stream.of(NAME, "../../standalone/target/" + NAME)
          .map(place -> own.resolveSibling(place).normalize())
          .filter(Files::isRegularFile)
          .findFirst()
          .orElseThrow(
              () ->
                  Problem.failed(
                      "no_server_jar",
                      "this installation has no server; set CORDON_URL to your team's, or install a release"));
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
