package dev.cordon.policy.mcp;

import dev.cordon.platform.agent.ToolServers;
import dev.cordon.policy.command.Answer;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.McpCall;
import dev.cordon.schemas.avro.McpProgram;
import dev.cordon.schemas.avro.McpServer;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A policy's MCP servers, in the order of their names. */
public record McpRules(List<ServerRules> servers) {
  /** The policy's key, and the start of each rule's name. */
  public static final String SECTION = "mcp_servers";

  /** A server might read any other name as one that a rule was meant to stop. */
  private static final Pattern TOOL = Pattern.compile("[\\w./-]{1,128}");

  public ActionDecided decide(String action, McpCall call) {
    return answer(call).toEvent(action);
  }

  /** The answer to a command that is one of the servers, exactly as the policy gives it. */
  public Optional<Answer> starts(CommandRequested command) {
    return terms().stream()
        .filter(
            server ->
                ToolServers.serverOf(command.getCommand()).equals(Optional.of(server.getName())))
        .filter(
            server ->
                server.getPlace() instanceof McpProgram program
                    && ToolServers.textOf(program).equals(command.getText()))
        .findAny()
        .map(
            server ->
                new Answer(
                    Decision.allow,
                    SECTION + "." + server.getName(),
                    "The policy gives the agent this MCP server."));
  }

  public List<McpServer> terms() {
    return servers.stream().map(ServerRules::server).toList();
  }

  /** Whether a tool can have this name, and so whether a rule can match it. */
  public static boolean isToolName(String name) {
    return TOOL.matcher(name).matches();
  }

  private Answer answer(McpCall call) {
    Optional<ServerRules> rules =
        servers.stream().filter(each -> each.server().getName().equals(call.getServer())).findAny();
    if (rules.isEmpty()) {
      return new Answer(Decision.deny, SECTION, "The policy names no such MCP server.");
    }
    if (!isToolName(call.getTool())) {
      return new Answer(
          Decision.deny, "mcp.name", "A tool's name is 1 to 128 letters, digits, _, -, . or /.");
    }
    Answer answer = rules.get().decide(call.getTool());
    return answer.decision() == Decision.ask && call.getTruncated()
        ? new Answer(
            Decision.deny,
            "mcp.limit",
            "This tool needs approval, and its arguments are too long to be shown; pass less.")
        : answer;
  }
}
