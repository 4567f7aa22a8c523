package dev.cordon.system.agent;

import dev.cordon.platform.json.Json;
import dev.cordon.system.harness.Checkout;
import java.nio.file.Path;
import java.util.Map;

/** The pinned CLIs, and how a model calls the tools of each. */
@SuppressWarnings("ConstantField") // They are named as their profiles are.
public enum RealCli {
  claude,
  codex;

  public Path launcher() {
    return Checkout.ROOT.resolve("system-tests/npm/node_modules/.bin").resolve(name());
  }

  /** Codex's usual model calls its tools from JavaScript. */
  public ScriptedModel.Call shell(String command) {
    return this == claude
        ? new ScriptedModel.Call("Bash", Map.of("command", command))
        : script("exec_command", Map.of("cmd", command, "yield_time_ms", 30_000));
  }

  /** Writes a file of the checkout that does not exist yet. */
  public ScriptedModel.Call write(String path, String line) {
    return this == claude
        ? new ScriptedModel.Call(
            "Write", Map.of("file_path", "/workspace/project/" + path, "content", line + "\n"))
        : script(
            "apply_patch",
            "*** Begin Patch\n*** Add File: " + path + "\n+" + line + "\n*** End Patch");
  }

  ScriptedModel.Call tool(String server, String tool, Map<String, ?> arguments) {
    String name = "mcp__" + server + "__" + tool;
    return this == claude ? new ScriptedModel.Call(name, arguments) : script(name, arguments);
  }

  static ScriptedModel.Call script(String tool, Object input) {
    return new ScriptedModel.Call(
        "exec", "text(await tools." + tool + "(" + Json.MAPPER.writeValueAsString(input) + "));");
  }
}
