package dev.cordon.cli.client;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs programs from the server's jar, which the client does not load itself. */
public final class ServerJar {
  private ServerJar() {}

  /** A process for one of the jar's main classes, with {@code home} as its {@code CORDON_HOME}. */
  public static ProcessBuilder process(
      Map<String, String> environment, Home home, String mainClass, List<String> arguments) {
    if (!System.getProperty("os.name").equals("Linux")) {
      throw Problem.failed(
          "needs_linux",
          "Cordon's server needs Linux; run it in a virtual machine or WSL2, or set CORDON_URL");
    }
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:+UseSerialGC", "-Xms64m", "-XX:+ExitOnOutOfMemoryError"));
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

  private static Path jar() {
    try {
      Path own =
          Path.of(ServerJar.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      Path jar = own.resolve("../../../standalone/target/cordon-standalone.jar").normalize();
      if (!Files.isRegularFile(jar)) {
        throw Problem.failed("no_server_jar", jar + " is missing; build it, or set CORDON_URL");
      }
      return jar;
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
