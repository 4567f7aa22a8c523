package dev.cordon.platform.agent;

import dev.cordon.platform.value.ShellWords;
import dev.cordon.schemas.avro.McpProgram;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How an MCP server that runs in the sandbox appears among a run's commands. */
public final class ToolServers {
  private static final Pattern ID = Pattern.compile("agent\\.[0-9]+\\.mcp\\.([\\w-]{1,32})");

  private ToolServers() {}

  /** The id of a server's command in a session. */
  public static String commandId(String session, String server) {
    return session + ".mcp." + server;
  }

  /** The name of the server that a command is, if it is one. */
  public static Optional<String> serverOf(String commandId) {
    return Optional.of(ID.matcher(commandId)).filter(Matcher::matches).map(id -> id.group(1));
  }

  /** The Bash text that starts a server. */
  public static String textOf(McpProgram program) {
    StringBuilder text = new StringBuilder();
    new TreeMap<>(program.getEnv())
        .forEach(
            (name, value) ->
                text.append("export %s=%s; ".formatted(name, ShellWords.quote(value))));
    return text + program.getCommand();
  }
}
