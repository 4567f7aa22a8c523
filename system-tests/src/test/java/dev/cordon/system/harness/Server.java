package dev.cordon.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A standalone server in a process of its own, on free ports. */
public final class Server implements AutoCloseable {
  private final Path home;
  private final Map<String, String> environment;
  private final List<String> launcher;
  private Process process;
  private JsonNode addresses;

  public Server(Path home) throws IOException {
    this(home, Map.of());
  }

  public Server(Path home, Map<String, String> environment) throws IOException {
    this(home, environment, List.of());
  }

  /** The launcher's words go before {@code java}. */
  public Server(Path home, Map<String, String> environment, List<String> launcher)
      throws IOException {
    this.launcher = launcher;
    this.home = home;
    this.environment = environment;
    start();
  }

  /** Starts the server again after {@link #stop} or {@link #kill}. */
  public void start() throws IOException {
    Path announcement = home.resolve("server.json");
    Path console = home.resolveSibling(home.getFileName() + ".console");
    Files.deleteIfExists(announcement);
    List<String> command = new ArrayList<>(launcher);
    command.addAll(Checkout.java("-jar", Checkout.SERVER_JAR.toString(), "--port", "0"));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("CORDON_HOME", home.toString());
    builder.environment().putAll(environment);
    process = builder.redirectErrorStream(true).redirectOutput(console.toFile()).start();
    try {
      Wait.until("the server is ready", () -> Files.exists(announcement) || !process.isAlive());
    } catch (RuntimeException tooSlow) {
      kill(); // Nobody has it yet to close.
      throw tooSlow;
    }
    assertThat(process.isAlive()).as("%s", Files.readString(console)).isTrue();
    addresses = Json.MAPPER.readTree(announcement);
  }

  public Path home() {
    return home;
  }

  public String url() {
    return addresses.get("url").asString();
  }

  /** A client with the admin's token, which stays good across restarts. */
  public Api api() {
    try {
      return new Api(path -> url(), Files.readString(home.resolve("token")).strip());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public PlainKafka kafka() {
    return PlainKafka.of(
        home, addresses.get("kafka").asString(), addresses.get("schema_registry").asString());
  }

  /** The folder that the node holds for a run. */
  public Path folderOf(String run) {
    return home.resolve("nodes/local/runs").resolve(run);
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** Sends SIGTERM, and does not wait. */
  public void terminate() {
    process.destroy();
  }

  public void stop() {
    terminate();
    Wait.until("the server has stopped", () -> !process.isAlive());
  }

  /** As {@code kill -9}. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  /**
   * Kills the server's own descendants that have an argument with this ending. There must be one.
   */
  public void killInSandboxes(String ending) {
    List<ProcessHandle> found =
        process
            .descendants()
            .filter(it -> argumentsOf(it).anyMatch(word -> word.endsWith(ending)))
            .toList();
    assertThat(found).isNotEmpty();
    found.forEach(ProcessHandle::destroyForcibly);
  }

  private static Stream<String> argumentsOf(ProcessHandle process) {
    try {
      List<String> words =
          List.of(Files.readString(Path.of("/proc/" + process.pid() + "/cmdline")).split("\0", -1));
      return words.get(0).endsWith("bwrap") ? Stream.empty() : words.stream();
    } catch (IOException ended) {
      return Stream.empty();
    }
  }

  @Override
  public void close() {
    stop();
  }
}
