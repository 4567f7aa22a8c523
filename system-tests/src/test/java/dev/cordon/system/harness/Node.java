package dev.cordon.system.harness;

import dev.cordon.platform.door.Logins;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Another node for a {@link Server}: a workspace service and an executor, as processes of their
 * own.
 */
public final class Node implements AutoCloseable {
  private final List<Process> processes = new ArrayList<>();

  /**
   * Starts the node, and does not wait for it. The server must know its name from {@link #named}.
   */
  public Node(Server server, String name, String... more) throws IOException {
    PlainKafka kafka = server.kafka().as(Logins.node(name));
    Path config = byReference(kafka.configIn(server.home().getParent()));
    for (String main : List.of("workspace.WorkspaceApplication", "executor.ExecutorApplication")) {
      String process = name + "-" + main.substring(0, main.indexOf('.'));
      List<String> command =
          new ArrayList<>(
              Checkout.java(
                  "-cp",
                  Checkout.SERVER_JAR.toString(),
                  "dev.cordon." + main,
                  "--cordon.home=" + server.home(),
                  "--cordon.kafka=" + kafka.brokers(),
                  "--cordon.schema-registry=" + kafka.registry(),
                  "--cordon.node=" + name,
                  "--cordon.kafka-config=" + config,
                  "--cordon.process=" + process));
      command.addAll(List.of(more));
      processes.add(
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(
                  ProcessBuilder.Redirect.appendTo(new File("target/" + process + ".log")))
              .start());
    }
  }

  /**
   * A server's environment for hearing from a second node. No route that dials a node works with
   * it.
   */
  public static Map<String, String> named(String name) {
    return Map.of(
        "CORDON_NODES_LOCAL", "none", "CORDON_NODES_" + name.toUpperCase(Locale.ROOT), "none");
  }

  /** The login comes from a config provider, whose reference must reach every client untouched. */
  private static Path byReference(Path config) throws IOException {
    return Files.writeString(
        config.resolveSibling("indirect-" + config.getFileName()),
        Files.readString(config)
            + """
            config.providers=file
            config.providers.file.class=org.apache.kafka.common.config.provider.FileConfigProvider
            sasl.jaas.config=${file:%s:sasl.jaas.config}
            """
                .formatted(config));
  }

  /** As {@code kill -9} of both processes. A new {@link Node} of this name has its disk. */
  public void kill() {
    processes.forEach(Process::destroyForcibly);
    processes.forEach(process -> process.onExit().join());
  }

  @Override
  public void close() {
    processes.forEach(Process::destroy);
    Wait.until("the node has stopped", () -> processes.stream().noneMatch(Process::isAlive));
  }
}
