package dev.cordon.executor.cli;

import dev.cordon.executor.sandbox.CommandSpec;
import dev.cordon.executor.sandbox.Fittings;
import dev.cordon.platform.agent.Installation;
import dev.cordon.platform.json.Lenient;
import dev.cordon.platform.output.Transcript;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * Claude Code. It reads no settings but the managed ones, which also drops the repository's {@code
 * CLAUDE.md}, so the managed one imports that.
 */
public record ClaudeCode(Setting setting, Installation installed) implements Cli {
  private static final String MEMORY =
      """
      @/workspace/project/CLAUDE.md
      @/workspace/project/.claude/CLAUDE.md
      @/workspace/project/AGENTS.md

      Before you work in a folder, read its CLAUDE.md or AGENTS.md, if it has one.
      """;

  /** They need git, or a program that stays up. */
  private static final List<String> USELESS =
      List.of(
          "EnterWorktree",
          "ExitWorktree",
          "CronCreate",
          "CronDelete",
          "CronList",
          "ScheduleWakeup");

  @Override
  public Fittings fittings() {
    Map<String, Object> hook =
        Map.of(
            "type",
            "command",
            "command",
            Harness.HOOK,
            "args",
            List.of(Harness.HOOK),
            "timeout",
            Harness.FOR_EVER_MS / 1000,
            "onFailure",
            "block");
    List<String> denied = new ArrayList<>(USELESS);
    if (!setting.providerTools()) {
      denied.add("WebSearch");
    }
    Map<String, Object> settings =
        Map.of(
            "allowManagedHooksOnly",
            true,
            "hooks",
            Map.of("PreToolUse", List.of(Map.of("matcher", "*", "hooks", List.of(hook)))),
            "permissions",
            Map.of("deny", denied),
            "skipWebFetchPreflight",
            true);
    return Harness.fittings(
        installed,
        Map.of(
            "claude-code/managed-settings.json",
            Harness.json(settings),
            "claude-code/CLAUDE.md",
            MEMORY));
  }

  @Override
  public Optional<String> version() {
    return installed.version();
  }

  @Override
  public Map<String, String> resets() {
    return Map.of(".claude/.config.json", "{}"); // With this there, it does not read .claude.json.
  }

  @Override
  public CommandSpec start(Start start, Supplier<CommandSpec> usual) {
    Map<String, Object> servers = new TreeMap<>();
    setting
        .mcpServers()
        .forEach((name, url) -> servers.put(name, Map.of("type", "http", "url", url)));
    List<String> args =
        new ArrayList<>(
            List.of(
                "-p",
                "--output-format=stream-json",
                "--verbose",
                "--dangerously-skip-permissions",
                "--setting-sources=",
                "--strict-mcp-config",
                "--mcp-config=" + Harness.json(Map.of("mcpServers", servers)),
                "--append-system-prompt=" + setting.instructions()));
    setting.profile().model().ifPresent(model -> args.add("--model=" + model));
    start.conversation().ifPresent(id -> args.add("--resume=" + id));
    args.addAll(setting.profile().args());
    String forEver = String.valueOf(Harness.FOR_EVER_MS);
    return Harness.command(
        installed,
        setting,
        start,
        args,
        Map.of(
            "ANTHROPIC_BASE_URL",
            setting.modelUrl().replaceFirst("/v1$", ""),
            setting.profile().endpoint().orElseThrow().bearer()
                ? "ANTHROPIC_AUTH_TOKEN"
                : "ANTHROPIC_API_KEY",
            start.key(),
            "CLAUDE_CODE_SHELL",
            Harness.SHELL,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
            "1",
            "CLAUDE_CODE_DISABLE_AUTO_MEMORY",
            "1",
            // The command's own time-out holds, which stands still while a person is asked.
            "MCP_TOOL_TIMEOUT",
            forEver,
            "BASH_DEFAULT_TIMEOUT_MS",
            forEver,
            "BASH_MAX_TIMEOUT_MS",
            forEver));
  }

  @Override
  public Consumer<String> reader(Hearer hearer) {
    Map<String, String> tools = new HashMap<>();
    return line -> {
      JsonNode event = Lenient.parse(line);
      String type = Lenient.text(event.path("type"));
      boolean ofSubagent = event.hasNonNull("parent_tool_use_id");
      if (type.equals("result") && event.path("is_error").asBoolean(false)) {
        hearer.failed(
            event.has("errors")
                ? event.path("errors").toString()
                : Lenient.text(event.path("result")));
      } else if (Lenient.text(event.path("subtype")).equals("api_retry")) {
        hearer.note(
            Transcript.Kind.notice,
            "The model did not answer (%s). Trying again, %d of %d."
                .formatted(
                    Lenient.text(event.path("error")),
                    event.path("attempt").asInt(0),
                    event.path("max_retries").asInt(0)));
      } else if (type.equals("assistant") || type.equals("user")) {
        // The CLI words its own errors as the model's messages.
        boolean spoken = type.equals("assistant") && !event.hasNonNull("error");
        if (spoken) {
          hearer.conversation(Lenient.text(event.path("session_id")));
        }
        for (JsonNode block : event.path("message").path("content")) {
          read(block, spoken && !ofSubagent, tools, hearer);
        }
      }
    };
  }

  private static void read(
      JsonNode block, boolean spoken, Map<String, String> tools, Hearer hearer) {
    switch (Lenient.text(block.path("type"))) {
      case "text" ->
          hearer.note(
              spoken ? Transcript.Kind.message : Transcript.Kind.notice,
              Lenient.text(block.path("text")));
      case "thinking" ->
          hearer.note(Transcript.Kind.thinking, Lenient.text(block.path("thinking")));
      case "tool_use" -> {
        String name = Lenient.text(block.path("name"));
        tools.put(Lenient.text(block.path("id")), name);
        hearer.tool(Transcript.Kind.call, name, block.path("input").toString());
      }
      case "tool_result" -> {
        JsonNode content = block.path("content");
        hearer.tool(
            Transcript.Kind.result,
            Objects.requireNonNullElse(
                tools.remove(Lenient.text(block.path("tool_use_id"))), "unknown"),
            content.isString()
                ? content.asString()
                : content
                    .valueStream()
                    .map(part -> Lenient.text(part.path("text")))
                    .collect(Collectors.joining("\n")));
      }
      default -> {}
    }
  }
}
