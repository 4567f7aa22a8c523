package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.LocalServer;
import dev.cordon.cli.client.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "up", description = "Start the whole product in one process, on loopback.")
final class Up implements Action {
  @Option(
      names = {"-d", "--detach"},
      description = "Return once it is ready, and leave it running.")
  boolean detach;

  @Option(
      names = "--port",
      paramLabel = "N",
      description =
          "The API's port; 7470 by default. With any other, Kafka and the registry take free ports. 0 is any free port.")
  @Nullable Integer port;

  @Option(names = "--kafka-port", paramLabel = "N", description = "Kafka's port; 7471 by default.")
  @Nullable Integer kafkaPort;

  @Option(
      names = "--registry-port",
      paramLabel = "N",
      description = "The schema registry's port; 7472 by default.")
  @Nullable Integer registryPort;

  @Override
  public int run(Session session) {
    Optional<Json> running = session.localServer().awaitRunning();
    if (running.isPresent()) {
      return alreadyUp(session, running.get());
    }
    List<String> options = new ArrayList<>();
    add(options, "--port", port);
    add(options, "--kafka-port", kafkaPort);
    add(options, "--registry-port", registryPort);
    if (detach) {
      Status.show(session, session.localServer().startDetached(options));
      return 0;
    }
    LocalServer.Started server = session.localServer().startAttached(options);
    Status.show(session, server.addresses());
    session.screen().line("Ready. Ctrl-C stops it.").flush();
    int exit = server.process().onExit().join().exitValue();
    if (!LocalServer.isOrderly(exit)) {
      throw Problem.failed(
          "server_failed", "the server ended with code " + exit + "; see " + session.home().log());
    }
    return 0;
  }

  /** That is what was asked for, unless the user wants it in the foreground or on other ports. */
  private int alreadyUp(Session session, Json server) {
    if (!detach
        || !isOn(server, "url", port)
        || !isOn(server, "kafka", kafkaPort)
        || !isOn(server, "schema_registry", registryPort)) {
      throw Problem.badInput(
          "already_running",
          "a server is running at %s; first stop it with: %s"
              .formatted(server.text("url"), session.hints().command("down")));
    }
    session.screen().line("The server was running already.");
    Status.show(session, server);
    return 0;
  }

  private static boolean isOn(Json server, String part, @Nullable Integer port) {
    return port == null || port == 0 || server.text(part).endsWith(":" + port);
  }

  private static void add(List<String> options, String name, @Nullable Integer port) {
    if (port != null) {
      options.addAll(List.of(name, port.toString()));
    }
  }
}
