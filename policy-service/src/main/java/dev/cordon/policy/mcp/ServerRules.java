package dev.cordon.policy.mcp;

import dev.cordon.platform.network.Wildcard;
import dev.cordon.policy.command.Answer;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.McpServer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** One server, and patterns for the names of its tools. The strictest that matches wins. */
public record ServerRules(
    McpServer server, Decision fallback, List<String> allow, List<String> ask, List<String> deny) {

  Answer decide(String tool) {
    return broadly(deny, tool)
        .map(pattern -> answer(Decision.deny, "deny: " + pattern, tool))
        .or(
            () ->
                broadly(ask, tool)
                    .map(pattern -> answer(Decision.ask, "require_approval: " + pattern, tool)))
        .or(
            () ->
                allow.stream()
                    .filter(pattern -> Wildcard.name(pattern, tool))
                    .findFirst()
                    .map(pattern -> answer(Decision.allow, "auto_allow: " + pattern, tool)))
        .orElseGet(() -> answer(fallback, "default", tool));
  }

  /** A server may take a name in any case, so a rule that restricts does too. */
  private static Optional<String> broadly(List<String> patterns, String tool) {
    String name = tool.toLowerCase(Locale.ROOT);
    return patterns.stream()
        .filter(pattern -> Wildcard.name(pattern.toLowerCase(Locale.ROOT), name))
        .findFirst();
  }

  private Answer answer(Decision decision, String rule, String tool) {
    String what = "the tool '%s' of the MCP server '%s'".formatted(tool, server.getName());
    return new Answer(
        decision,
        McpRules.SECTION + "." + server.getName() + "." + rule,
        switch (decision) {
          case allow -> "The policy allows " + what + ".";
          case ask -> "The policy asks before " + what + " is called.";
          case deny, unknown ->
              "The policy refuses " + what + ". Go on without it, and say what is left undone.";
        });
  }
}
