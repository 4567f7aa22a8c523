package dev.cordon.gateway.mcp;

import static dev.cordon.gateway.mcp.Parameter.COMMAND_ID;
import static dev.cordon.gateway.mcp.Parameter.LIMIT;
import static dev.cordon.gateway.mcp.Parameter.OFFSET;
import static dev.cordon.gateway.mcp.Parameter.RUN;
import static dev.cordon.gateway.mcp.Parameter.flag;
import static dev.cordon.gateway.mcp.Parameter.text;
import static dev.cordon.gateway.mcp.Parameter.variables;
import static dev.cordon.gateway.mcp.Parameter.word;

import dev.cordon.gateway.mcp.Tool.Effect;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs commands, and handles those in the background. */
final class CommandTools {
  private static final int HEAD = 4_000;
  private static final int TAIL = 12_000;

  /** In any other state a command did not get to end by itself, and its result is an error. */
  private static final Set<String> SOUND = Set.of("pending", "running", "exited");

  private CommandTools() {}

  static List<Tool> all() {
    return List.of(
        new Tool(
            "run_command",
            Effect.CHANGES,
            "Run Bash text in the sandbox, in a fresh shell. The policy allows it, denies it, or holds it for a person. Answers when it ends, or after 50 s with its state.",
            List.of(
                RUN,
                text("command", "The Bash text.").required(),
                text("id", "An id of your choice. The same id again does not run it again."),
                text("cwd", "The folder; the checkout by default."),
                variables("env", "Variables for this command."),
                text("stdin", "Its whole input."),
                text("timeout", "Such as 90s or 10m, up to the policy's limit."),
                flag("background", "For a server or a watcher: answer once it has started."),
                flag("stream_input", "Keep its input open for send_input."),
                flag("wait", "False to answer at once.")),
            call -> result(call.api().post(call.run() + "/commands", call.body()))),
        new Tool(
            "get_command",
            Effect.READS,
            "Get a command's state and its output so far.",
            List.of(RUN, COMMAND_ID, flag("wait", "Wait up to 50 s for it to end.")),
            call -> result(call.api().get(call.command() + "?wait=" + call.is("wait")))),
        new Tool(
            "read_output",
            Effect.READS,
            "Read a command's long output, a page at a time.",
            List.of(
                RUN,
                COMMAND_ID,
                word("stream", "stdout by default.", "stdout", "stderr"),
                OFFSET,
                LIMIT),
            CommandTools::output),
        new Tool(
            "send_input",
            Effect.CHANGES,
            "Write to the input of a command that was started with stream_input.",
            List.of(
                RUN,
                COMMAND_ID,
                text("text", "Sent as it is; end a line with a newline."),
                flag("close", "End the input after the text.")),
            CommandTools::input),
        new Tool(
            "stop_command",
            Effect.CHANGES,
            "Kill or signal every process of a command, or drop one that waits for approval.",
            List.of(
                RUN,
                COMMAND_ID,
                word("signal", "KILL by default.", "KILL", "TERM", "INT", "HUP", "QUIT")),
            CommandTools::stop),
        new Tool(
            "list_processes",
            Effect.READS,
            "List the sandbox's live processes, each with the id of its command.",
            List.of(RUN),
            call -> Results.of(call.api().get(call.run() + "/processes"))));
  }

  /** A command as a model needs it: how it stands, its output's two ends, and what to do next. */
  static CallToolResult result(JsonNode command) {
    ObjectNode view = Results.only(command, "id", "state", "exit_code", "duration_ms");
    if (!command.path("decision").asString("").equals("allow")) {
      view.setAll(Results.only(command, "decision", "rule"));
    }
    view.setAll(Results.only(command, "reason"));
    for (String stream : List.of("stdout", "stderr")) {
      view.put(stream, ends(command.path(stream).asString("")));
    }
    String state = command.path("state").asString("");
    if (state.equals("pending") && command.path("decision").asString("").equals("ask")) {
      view.put(
          "next",
          "A person must approve this, and no tool can. Do not send it again: call get_command with wait.");
    } else if (state.equals("pending") || state.equals("running")) {
      view.put("next", "It has not ended. Follow it with get_command, or use stop_command.");
    } else if (command.path("alive").asBoolean(false)) {
      view.put("next", "It left processes behind, which stop_command ends.");
    }
    return Results.of(view, !SOUND.contains(state));
  }

  private static String ends(String output) {
    int length = output.codePointCount(0, output.length());
    if (length <= HEAD + TAIL) {
      return output;
    }
    return output.substring(0, output.offsetByCodePoints(0, HEAD))
        + "\n[%d characters left out; read_output has them]\n".formatted(length - HEAD - TAIL)
        + output.substring(output.offsetByCodePoints(output.length(), -TAIL));
  }

  private static CallToolResult output(Call call) throws IOException, InterruptedException {
    String stream = call.text("stream").equals("stderr") ? "stderr" : "stdout";
    return Results.of(Lines.of(call.api().get(call.command()).path(stream).asString(""), call));
  }

  private static CallToolResult input(Call call) throws IOException, InterruptedException {
    call.api().send("PUT", call.command() + "/input?close=" + call.is("close"), call.bytes("text"));
    return Results.text("Sent.");
  }

  private static CallToolResult stop(Call call) throws IOException, InterruptedException {
    String signal = call.text("signal").isEmpty() ? "KILL" : call.text("signal");
    call.api().post(call.command() + "/signal", Map.of("signal", signal));
    return Results.text("Sent " + signal + ". get_command with wait says how it ended.");
  }
}
