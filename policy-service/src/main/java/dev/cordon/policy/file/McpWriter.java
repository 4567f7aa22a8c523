package dev.cordon.policy.file;

import static dev.cordon.policy.file.PolicyWriter.scalar;

import dev.cordon.policy.mcp.McpRules;
import dev.cordon.policy.mcp.ServerRules;
import dev.cordon.schemas.avro.McpEndpoint;
import dev.cordon.schemas.avro.McpProgram;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes the expanded form of the {@code mcp_servers} section; nothing if there is no server. */
final class McpWriter {
  private final List<String> lines = new ArrayList<>();

  private McpWriter() {}

  static List<String> write(McpRules rules) {
    McpWriter out = new McpWriter();
    if (!rules.servers().isEmpty()) {
      out.lines.add(McpRules.SECTION + ":");
      rules.servers().forEach(out::server);
    }
    return out.lines;
  }

  private void server(ServerRules rules) {
    lines.add("  " + scalar(rules.server().getName()) + ":");
    if (rules.server().getPlace() instanceof McpProgram program) {
      key("command", Optional.of(program.getCommand()));
      block(
          "env",
          program.getEnv().entrySet().stream()
              .map(each -> scalar(each.getKey()) + ": " + scalar(each.getValue()))
              .toList());
    } else if (rules.server().getPlace() instanceof McpEndpoint endpoint) {
      key("url", Optional.of(endpoint.getUrl()));
      key("secret", endpoint.getSecret());
      key("header", endpoint.getHeader());
      key("connect_to", endpoint.getConnectTo());
      key("private", Optional.of("true").filter(unused -> endpoint.getPrivateAddresses()));
    }
    lines.add("    default: " + DecisionWords.OF_ACTIONS.of(rules.fallback()));
    tools("auto_allow", rules.allow());
    tools("require_approval", rules.ask());
    tools("deny", rules.deny());
  }

  private void key(String key, Optional<String> value) {
    value.ifPresent(text -> lines.add("    " + key + ": " + scalar(text)));
  }

  private void tools(String key, List<String> patterns) {
    block(key, patterns.stream().map(pattern -> "- " + scalar(pattern)).toList());
  }

  private void block(String key, List<String> items) {
    if (!items.isEmpty()) {
      lines.add("    " + key + ":");
      items.forEach(item -> lines.add("      " + item));
    }
  }
}
