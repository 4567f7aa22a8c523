package dev.cordon.executor.agent;

import dev.cordon.executor.command.Attendant;
import dev.cordon.executor.egress.DirectRoute;
import dev.cordon.executor.egress.Egress;
import dev.cordon.executor.mcp.RemoteServer;
import dev.cordon.executor.mcp.ToolGate;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.schemas.avro.McpEndpoint;
import dev.cordon.schemas.avro.McpProgram;
import dev.cordon.schemas.avro.McpServer;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The policy's MCP servers for one session, each on a port of its own. */
final class Toolbox {
  private static final int FIRST_PORT = 3140;

  private final Shift shift;
  private final Map<String, DirectRoute> routes;
  private final Map<String, ToolProgram> programs = new ConcurrentHashMap<>();

  Toolbox(Shift shift, Map<String, DirectRoute> routes) {
    this.shift = shift;
    this.routes = routes;
  }

  /** Where the agent's program finds each server, by name. */
  static Map<String, String> urls(List<McpServer> servers) {
    return IntStream.range(0, servers.size())
        .boxed()
        .collect(
            Collectors.toMap(
                i -> servers.get(i).getName(),
                i -> "http://127.0.0.1:" + (FIRST_PORT + i) + "/mcp"));
  }

  /** What attends a command, if that is one of the servers. */
  Optional<Attendant> find(String command) {
    return Optional.ofNullable(programs.get(command));
  }

  /** Listens, and adds to {@code open} all that the session's end must close. */
  void open(Sandbox sandbox, Egress egress, List<Closeable> open) throws IOException {
    int port = FIRST_PORT;
    for (McpServer server : shift.run().terms().getMcpServers()) {
      ToolGate gate = new ToolGate(server.getName(), shift.masker(), shift::ask);
      open.add(gate::withdraw);
      if (server.getPlace() instanceof McpEndpoint endpoint) {
        open.add(
            Objects.requireNonNull(routes.get(server.getName()))
                .open(
                    sandbox,
                    port,
                    egress,
                    placeholder -> new RemoteServer(endpoint, gate, shift.id(), placeholder)));
      } else {
        ToolProgram program =
            new ToolProgram(shift, server.getName(), (McpProgram) server.getPlace(), gate);
        programs.put(program.id(), program);
        open.add(program::close);
        open.add(
            sandbox.listen(
                port,
                connection -> {
                  if (connection.owner().filter(shift::isAnotherCommand).isPresent()) {
                    connection.close();
                  } else {
                    program.server().serve(connection);
                  }
                }));
      }
      port++;
    }
  }
}
