package dev.cordon.executor.cli;

import dev.cordon.executor.sandbox.CommandSpec;
import dev.cordon.executor.sandbox.Fittings;
import dev.cordon.platform.agent.Installation;
import dev.cordon.platform.json.Lenient;
import dev.cordon.platform.output.Transcript;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Codex. It reads only the managed settings, and does not trust the project's. */
public record Codex(Setting setting, Installation installed) implements Cli {
  private static final String KEY = "CORDON_MODEL_KEY";

  /**
   * Asked for a shell that it does not know, Codex starts the real {@code /bin/sh}. With this
   * folder's empty C library that cannot load, and the error gives the model the folder's name.
   */
  private static final String NO_SHELL = "cordon/call-again-without-the-shell-argument";

  private static final String REQUIREMENTS =
      """
      allow_managed_hooks_only = true

      [features]
      hooks = true
      unified_exec_tty = false

      [hooks]
      managed_dir = "%s"

      [[hooks.PreToolUse]]
      matcher = ".*"

      [[hooks.PreToolUse.hooks]]
      type = "command"
      command = "%s"
      timeout = %s
      """
          .formatted(Harness.BIN, Harness.HOOK, Harness.FOR_EVER_MS / 1000);

  @Override
  public Fittings fittings() {
    return Harness.fittings(
        installed,
        Map.of(
            "codex/requirements.toml",
            REQUIREMENTS,
            "codex/managed_config.toml",
            config(),
            NO_SHELL + "/libc.so.6",
            ""));
  }

  /** JSON's strings are TOML's too. */
  private String config() {
    List<String> lines =
        new ArrayList<>(
            List.of(
                "model_provider = \"cordon\"",
                "developer_instructions = " + Harness.json(setting.instructions()),
                "project_doc_fallback_filenames = [\"CLAUDE.md\"]",
                "web_search = " + Harness.json(setting.providerTools() ? "live" : "disabled"),
                "check_for_update_on_startup = false",
                "allow_login_shell = false",
                "analytics.enabled = false",
                "shell_environment_policy.set.LD_LIBRARY_PATH = "
                    + Harness.json("/etc/" + NO_SHELL),
                "model_providers.cordon.name = \"Cordon\"",
                "model_providers.cordon.base_url = " + Harness.json(setting.modelUrl()),
                "model_providers.cordon.env_key = " + Harness.json(KEY),
                "model_providers.cordon.wire_api = \"responses\""));
    Stream.of(
            "plugins",
            "apps",
            "shell_snapshot",
            "image_generation",
            "enable_request_compression",
            "unbounded_connection_retries",
            "skill_mcp_dependency_install")
        .forEach(feature -> lines.add("features." + feature + " = false"));
    setting.profile().model().ifPresent(model -> lines.add("model = " + Harness.json(model)));
    setting
        .mcpServers()
        .forEach(
            (name, url) ->
                lines.add(
                    "mcp_servers.%s = {url = %s, startup_timeout_sec = 120, tool_timeout_sec = %s}"
                        .formatted(
                            Harness.json(name), Harness.json(url), Harness.FOR_EVER_MS / 1000)));
    return String.join("\n", lines) + "\n";
  }

  @Override
  public Optional<String> version() {
    return installed.version();
  }

  @Override
  public Map<String, String> resets() {
    return Map.of(".codex/.env", "", ".codex/config.toml", "");
  }

  @Override
  public CommandSpec start(Start start, Supplier<CommandSpec> usual) {
    List<String> args = new ArrayList<>(List.of("exec"));
    start.conversation().ifPresent(id -> args.add("resume"));
    args.addAll(
        List.of(
            "--json",
            "--dangerously-bypass-approvals-and-sandbox",
            "--skip-git-repo-check",
            "--ignore-user-config",
            "--ignore-rules"));
    args.addAll(setting.profile().args());
    start.conversation().ifPresent(args::add);
    args.add("-");
    return Harness.command(installed, setting, start, args, Map.of(KEY, start.key()));
  }

  @Override
  public boolean isImpatient() {
    return true;
  }

  @Override
  public Consumer<String> reader(Hearer hearer) {
    AtomicReference<String> thread = new AtomicReference<>("");
    return line -> {
      JsonNode event = Lenient.parse(line);
      switch (Lenient.text(event.path("type"))) {
        case "thread.started" -> thread.set(Lenient.text(event.path("thread_id")));
        // It has written the prompt to its history before it asks the model.
        case "turn.started" -> hearer.conversation(String.valueOf(thread.get()));
        case "item.completed" -> read(event.path("item"), hearer);
        case "error" -> hearer.note(Transcript.Kind.notice, Lenient.text(event.path("message")));
        case "turn.failed" -> hearer.failed(Lenient.text(event.path("error").path("message")));
        default -> {}
      }
    };
  }

  private static void read(JsonNode item, Hearer hearer) {
    String type = Lenient.text(item.path("type"));
    switch (type) {
      case "agent_message" -> hearer.note(Transcript.Kind.message, Lenient.text(item.path("text")));
      case "reasoning" -> hearer.note(Transcript.Kind.thinking, Lenient.text(item.path("text")));
      case "error" -> hearer.note(Transcript.Kind.notice, Lenient.text(item.path("message")));
      case "command_execution" ->
          hearer.tool(Transcript.Kind.result, "Bash", Lenient.text(item.path("aggregated_output")));
      case "file_change" ->
          hearer.tool(Transcript.Kind.result, "apply_patch", Lenient.text(item.path("status")));
      default -> hearer.tool(Transcript.Kind.result, type, item.toString());
    }
  }
}
