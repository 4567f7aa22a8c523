package dev.cordon.executor.agent;

import dev.cordon.executor.command.Attendant;
import dev.cordon.executor.command.Execution;
import dev.cordon.executor.mcp.StdioServer;
import dev.cordon.executor.mcp.ToolGate;
import dev.cordon.executor.sandbox.CommandListener;
import dev.cordon.platform.agent.ToolServers;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.McpProgram;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * An MCP server in the sandbox, as a background command of the run that starts with its first
 * message. Its standard error is the command's output, and its standard output is the protocol.
 */
final class ToolProgram implements StdioServer.Program, Attendant {
  private static final Duration LOOK_AGAIN = Duration.ofMillis(100);

  private final Shift shift;
  private final String id;
  private final McpProgram program;
  private final StdioServer server;
  private volatile boolean closed;

  ToolProgram(Shift shift, String name, McpProgram program, ToolGate gate) {
    this.shift = shift;
    this.id = ToolServers.commandId(shift.id(), name);
    this.program = program;
    this.server = new StdioServer(gate, shift.secrets(), this);
  }

  String id() {
    return id;
  }

  StdioServer server() {
    return server;
  }

  void close() {
    closed = true;
    server.ended("the agent ended");
    kill("the agent ended");
  }

  @Override
  public void feed(byte[] bytes) throws IOException {
    try {
      start();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("the node is stopping", e);
    }
    shift
        .execution(id)
        .orElseThrow(() -> new IOException("see the command " + id))
        .feed(bytes, false);
  }

  @Override
  public void kill(String reason) {
    shift.kill(id, reason);
  }

  @Override
  public void ending(Execution execution) {
    server.ended("the MCP server has ended; see the command " + id);
    execution.kill("the server ended"); // Whatever it left behind.
  }

  @Override
  public CommandListener listener(CommandListener recording) {
    return new Overhearing(recording) {

      @Override
      public void output(Stream stream, byte[] bytes) {
        if (stream == Stream.STDOUT) {
          server.output(bytes);
        } else {
          recording.output(stream, bytes);
        }
      }
    };
  }

  private synchronized void start() throws IOException, InterruptedException {
    Run run = shift.run();
    if (run.commands().find(id).isEmpty()) {
      Optional<String> refusal =
          shift.propose(
              CommandRequested.newBuilder(run.commands().find(shift.id()).orElseThrow().request())
                  .setCommand(id)
                  .setKind(CommandKind.command)
                  .setText(ToolServers.textOf(program))
                  .setBackground(true)
                  .setStreamsInput(true)
                  .setTimeoutMs(0)
                  .build());
      if (refusal.isPresent()) {
        throw new IOException(refusal.get());
      }
    }
    Predicate<Run> settled =
        now ->
            closed
                || now.commands().find(id).map(Command::state).orElseThrow()
                    != CommandState.pending;
    while (!settled.test(shift.run())) {
      shift.await(LOOK_AGAIN, settled);
    }
  }
}
