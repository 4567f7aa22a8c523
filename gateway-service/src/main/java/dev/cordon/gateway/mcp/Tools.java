package dev.cordon.gateway.mcp;

import dev.cordon.platform.log.Runs;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.spec.McpSchema.ServerCapabilities;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The MCP server. It keeps no session: a call names its run, so a restart costs a client nothing.
 */
public final class Tools {
  static final String CLIENT = "client";

  private static final String INSTRUCTIONS =
      """
      Cordon gives you a clean checkout in a sandbox. Call start_run, unless you were given a run's \
      id; work with the command and file tools; look at get_diff; then call finish_run. A policy \
      decides every command, and all that you do is recorded. When a command is denied, read the \
      reason and do not look for a way around it. A held command and your change wait for a \
      person: you cannot approve either. Do not push; the change leaves through review.""";

  private Tools() {}

  /** Makes a transport serve the tools, each call on the thread that brought it. */
  public static void serve(McpStatelessServerTransport transport, McpJsonMapper json, Runs runs) {
    McpServer.sync(transport)
        .serverInfo(
            "cordon",
            Objects.requireNonNullElse(Tools.class.getPackage().getImplementationVersion(), "dev"))
        .instructions(INSTRUCTIONS)
        .jsonMapper(json)
        .capabilities(ServerCapabilities.builder().tools(false).build())
        .immediateExecution(true)
        .tools(
            Stream.of(
                    new RunTools(runs).all(),
                    CommandTools.all(),
                    new FileTools().all(),
                    List.of(DiffTool.TOOL),
                    PreviewTools.all(),
                    BrowserTools.all())
                .flatMap(List::stream)
                .map(Tool::specification)
                .toList())
        .build();
  }

  /** What the transport hands to the tools with each request. */
  public static McpTransportContext contextOf(Client client) {
    return McpTransportContext.create(Map.of(CLIENT, client));
  }
}
