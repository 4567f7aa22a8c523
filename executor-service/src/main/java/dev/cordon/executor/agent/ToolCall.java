package dev.cordon.executor.agent;

import dev.cordon.platform.json.Json;
import dev.cordon.platform.json.Lenient;
import dev.cordon.schemas.run.SandboxPath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A call of a tool, as a CLI gives it to its {@code PreToolUse} hook. Both known CLIs agree on the
 * form.
 */
record ToolCall(String tool, ObjectNode input, String cwd) {
  private static final Pattern PATCHED =
      Pattern.compile("(?m)^\\s*\\*\\*\\* (?:(?:Add|Update|Delete) File|Move to): (.+?)\\s*$");
  private static final Pattern PATCH_IN_SHELL = Pattern.compile("\\s*apply_patch\\s*<<");
  private static final Set<String> SHELLS = Set.of("Bash", "Monitor");
  private static final Set<String> EDITORS = Set.of("Edit", "MultiEdit", "Write", "NotebookEdit");

  static Optional<ToolCall> parse(String json) {
    JsonNode call = Lenient.parse(json);
    JsonNode input = call.path("tool_input");
    String tool = Lenient.text(call.path("tool_name"));
    String cwd = Lenient.text(call.path("cwd"));
    return tool.isEmpty() || cwd.contains("\0")
        ? Optional.empty()
        : Optional.of(
            new ToolCall(
                tool,
                input instanceof ObjectNode fields
                    ? fields
                    : Json.MAPPER.createObjectNode().put("input", input.toString()),
                cwd));
  }

  /** Codex applies a patch itself even when its model writes it as a shell call. */
  boolean isShell(boolean takesPatches) {
    return SHELLS.contains(tool)
        && input.has("command")
        && !(takesPatches && PATCH_IN_SHELL.matcher(text()).lookingAt());
  }

  String text() {
    return Lenient.text(input.path("command"));
  }

  boolean isBackground() {
    return tool.equals("Monitor") || input.path("run_in_background").asBoolean(false);
  }

  /** The time-out that the model asks for, within the policy's. */
  long timeoutMs(long limit) {
    long asked = input.path("timeout").asLong(0);
    return isBackground() ? 0 : asked > 0 ? Math.min(asked, limit) : limit;
  }

  /** The files that it would write or delete. */
  List<String> edits() {
    Stream<String> paths =
        EDITORS.contains(tool)
            ? Stream.of("file_path", "notebook_path").map(key -> Lenient.text(input.path(key)))
            : tool.equals("apply_patch") || SHELLS.contains(tool)
                ? PATCHED.matcher(text()).results().map(match -> match.group(1))
                : Stream.empty();
    return paths
        .filter(path -> !path.isEmpty() && !path.contains("\0"))
        .map(
            path ->
                SandboxPath.of(path.startsWith("/") || cwd.isEmpty() ? path : cwd + "/" + path)
                    .value())
        .distinct()
        .toList();
  }

  /** The hook's answer that lets the call go on with another text, and no time-out of the CLI's. */
  byte[] allowAs(String text) {
    ObjectNode updated = input.deepCopy().put("command", text);
    updated.remove("timeout");
    return answer(Map.of("permissionDecision", "allow", "updatedInput", updated));
  }

  /** The hook's answer that refuses a call. */
  static byte[] deny(String reason) {
    return answer(Map.of("permissionDecision", "deny", "permissionDecisionReason", reason));
  }

  private static byte[] answer(Map<String, Object> fields) {
    Map<String, Object> all = new HashMap<>(fields);
    all.put("hookEventName", "PreToolUse");
    return Json.bytes(Map.of("hookSpecificOutput", all));
  }
}
