package dev.cordon.system.harness;

import java.io.File;
import java.io.IOException;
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
  public Node(Server server, String name) throws IOException {
    PlainKafka kafka = server.kafka();
    for (String main : List.of("workspace.WorkspaceApplication", "executor.ExecutorApplication")) {
      String process = name + "-" + main.substring(0, main.indexOf('.'));
      List<String> command =
          Checkout.java(
              "-cp",
              Checkout.SERVER_JAR.toString(),
              "dev.cordon." + main,
              "--cordon.home=" + server.home(),
              "--cordon.kafka=" + kafka.brokers(),
              "--cordon.schema-registry=" + kafka.registry(),
              "--cordon.node=" + name,
              "--cordon.process=" + process);
      processes.add(
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(new File("target/" + process + ".log"))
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

  @Override
  public void close() {
    processes.forEach(Process::destroy);
    Wait.until("the node has stopped", () -> processes.stream().noneMatch(Process::isAlive));
  }
}
