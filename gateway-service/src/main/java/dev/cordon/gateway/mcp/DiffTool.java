package dev.cordon.gateway.mcp;

import static dev.cordon.gateway.mcp.Parameter.LIMIT;
import static dev.cordon.gateway.mcp.Parameter.OFFSET;
import static dev.cordon.gateway.mcp.Parameter.RUN;

import dev.cordon.gateway.mcp.Tool.Effect;
import dev.cordon.platform.value.ShellWords;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import tools.jackson.databind.JsonNode;

/** Shows a run's change. Until it is captured, only the sandbox's own git can say what it is. */
final class DiffTool {
  private static final String EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

  /** The new files' names, an empty one, and the diff of the rest. It writes nothing. */
  private static final String SURVEY =
      "git ls-files -z --others --exclude-standard && printf '\\0' && git diff %s --";

  private static final int MOST_COMMAND_CHARS = 24_000;

  static final Tool TOOL =
      new Tool(
          "get_diff",
          Effect.READS,
          "See the run's whole change against its base, new files included. Before finish_run this runs git as a command, under the policy; after it, this is the patch that the reviewer sees.",
          List.of(RUN, OFFSET, LIMIT),
          DiffTool::show);

  private DiffTool() {}

  private static CallToolResult show(Call call) throws IOException, InterruptedException {
    JsonNode run = call.api().get(call.run());
    if (!run.path("ready").asBoolean(false)) {
      try (InputStream patch = call.api().open("/v1/evidence/" + call.id("run") + "/patch")) {
        return Results.of(Lines.of(patch, call));
      }
    }
    JsonNode survey = git(call, SURVEY.formatted(baseOf(run)));
    if (survey.path("exit_code").asInt(-1) != 0) {
      return CommandTools.result(survey);
    }
    List<String> parts = List.of(survey.path("stdout").asString("").split("\0", -1));
    int names = Math.max(0, parts.indexOf(""));
    String patch = String.join("\0", parts.subList(names + 1, parts.size()));

    // Each name is spelt out, since a narrow rule allows no git whose words it cannot read.
    StringJoiner command = new StringJoiner("\n");
    int shown = 0;
    while (shown < names && command.length() < MOST_COMMAND_CHARS) {
      String name = parts.get(shown++);
      command.add(
          "git diff --no-index -- /dev/null " + ShellWords.quote(name.equals("-") ? "./-" : name));
    }
    if (shown > 0) {
      JsonNode added = git(call, command.toString());
      if (!added.hasNonNull("exit_code")) {
        return CommandTools.result(added);
      }
      patch += added.path("stdout").asString("") + added.path("stderr").asString("");
    }
    if (shown < names) {
      patch += "[%d more new files are not shown]\n".formatted(names - shown);
    }
    return Results.of(Lines.of(patch, call));
  }

  /** Cordon's own checkout has a name for its base, whose id differs there if paths are hidden. */
  private static String baseOf(JsonNode run) {
    if (!run.hasNonNull("base_commit")) {
      return EMPTY_TREE;
    }
    return run.hasNonNull("clone_folder")
        ? ShellWords.quote(run.get("base_commit").asString())
        : "BASE_HEAD";
  }

  private static JsonNode git(Call call, String text) throws IOException, InterruptedException {
    return call.api().post(call.run() + "/commands", Map.of("command", text));
  }
}
