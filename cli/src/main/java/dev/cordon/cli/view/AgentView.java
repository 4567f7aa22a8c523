package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.run.Agent;
import dev.cordon.schemas.run.SandboxPath;
import java.io.ByteArrayOutputStream;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The part of a timeline that tells of an agent inside the sandbox. Its shell calls are commands.
 */
final class AgentView {
  private final Screen screen;
  private final CommandsView commands;
  private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
  private final OutputView errors;

  AgentView(Screen screen, CommandsView commands) {
    this.screen = screen;
    this.commands = commands;
    this.errors = new OutputView(screen, true);
  }

  /** The conversation and the agent's own account, for a run as the API gives it. */
  static void summary(Screen screen, Json run) {
    Json conversation = run.get("conversation");
    if (run.has("conversation")) {
      screen.row(
          "model",
          usage(conversation)
              + (conversation.has("id") ? ", conversation " + conversation.text("id") : ""));
    }
    conversation
        .list("resumptions")
        .forEach(why -> screen.row("resumed", Style.NOTICE, resumed(why)));
    if (!run.has("claim")) {
      return;
    }
    Json claim = run.get("claim");
    screen.row("claim", Style.QUIET, "the agent's own account, which nothing has checked:");
    quote(screen, claim.text("summary"));
    claim.list("files").forEach(file -> quote(screen, file.text("path") + ": " + file.text("why")));
    claim.list("still_failing").forEach(item -> quote(screen, "still fails: " + item.text()));
    claim.list("not_verified").forEach(item -> quote(screen, "not verified: " + item.text()));
  }

  /** Shows a line of the stream, and says whether it was the agent's. */
  boolean show(Json line) {
    Json body = line.get("body");
    switch (line.text("type")) {
      case "CommandRequested", "CommandEnded", "RemnantsEnded" -> {
        return Agent.isSession(body.text("command"));
      }
      case "OutputChunk" -> {
        if (!Agent.isSession(line.text("command"))) {
          return false;
        }
        output(line);
      }
      case "AgentStarted" -> started(body);
      case "ToolCalled" -> called(body);
      case "AgentContinued" ->
          row("continued", Style.PLAIN, "by " + line.text("by") + ": " + body.text("message"));
      case "AgentEnded" -> {
        errors.finish();
        row(
            "agent",
            body.has("failure") ? Style.BAD : Style.GOOD,
            (body.has("failure") ? "stopped after " : "done after ") + usage(body));
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private void started(Json event) {
    pending.reset();
    row(
        "agent",
        Style.STRONG,
        Stream.of("profile", "version", "model")
            .map(event::text)
            .filter(word -> !word.isEmpty())
            .collect(Collectors.joining(" ")));
    if (event.has("resumption")) {
      row("resumed", Style.NOTICE, resumed(event.get("resumption")));
    }
  }

  private void called(Json event) {
    List<Json> edits = event.list("edits");
    edits.forEach(
        path ->
            row("edit", Style.PLAIN, SandboxPath.of(path.text()).inProject().orElse(path.text())));
    if (edits.isEmpty()) {
      row("tool", Style.QUIET, event.text("tool") + " " + Excerpt.of(event.text("input"), 120));
    }
  }

  private void output(Json chunk) {
    byte[] bytes = Base64.getDecoder().decode(chunk.text("data"));
    if (chunk.text("stream").equals("stderr")) {
      commands.turnTo("");
      errors.add(bytes);
      return;
    }
    for (byte next : bytes) {
      if (next == '\n') {
        said(pending.toByteArray());
        pending.reset();
      } else {
        pending.write(next);
      }
    }
  }

  private void said(byte[] bytes) {
    Json line;
    try {
      line = Json.parse(bytes);
    } catch (Problem cutByTheOutputLimit) {
      row("agent", Style.NOTICE, "a part of the transcript was left out");
      return;
    }
    if (line.text("kind").equals("message") || line.text("kind").equals("notice")) {
      commands.turnTo("");
      String label = line.text("kind").equals("message") ? "says" : "notice";
      for (String part : line.text("text").strip().lines().toList()) {
        screen.fresh().label(label).add(Style.QUIET, "| ").add(part).end();
        label = "";
      }
    }
  }

  private void row(String label, Style style, String text) {
    commands.turnTo("");
    screen.row(label, style, text);
  }

  /** Behind a bar, so that none of the agent's lines can pass for one of ours. */
  private static void quote(Screen screen, String text) {
    text.lines().forEach(line -> screen.label("").add(Style.QUIET, "| ").add(line).end());
  }

  private static String usage(Json totals) {
    Json tokens = totals.get("tokens");
    return Words.count(totals.number("turns"), "turn")
        + " and "
        + Words.count(
            tokens.number("input") + tokens.number("cached_input") + tokens.number("output"),
            "token");
  }

  private static String resumed(Json why) {
    String by = why.has("by") ? " by " + why.text("by") : "";
    return switch (why.text("cause")) {
      case "restarted" -> "after its sandbox was lost";
      case "resumed" -> "after a pause," + by;
      default -> Words.spoken(why.text("cause")) + by;
    };
  }
}
