package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The part of a timeline that tells of commands, which may run at the same time. */
public final class CommandsView {
  private final Screen screen;
  private final Map<String, Open> open = new HashMap<>();
  private String current = "";

  private record Open(String kind, String text, OutputView stdout, OutputView stderr) {}

  CommandsView(Screen screen) {
    this.screen = screen;
  }

  /** How a command ended, from its {@code CommandEnded} event or from the API. */
  public static String ending(Json command) {
    String how =
        command.text("state").equals("exited")
            ? "exit " + command.number("exit_code")
            : Words.spoken(command.text("state"));
    return command.has("duration_ms")
        ? how + " after " + Words.duration(command.number("duration_ms"))
        : how;
  }

  public static boolean succeeded(Json command) {
    return command.text("state").equals("exited") && command.number("exit_code") == 0;
  }

  void requested(Json event) {
    open.put(
        event.text("command"),
        new Open(
            event.text("kind"),
            event.text("text"),
            new OutputView(screen, true),
            new OutputView(screen, true)));
    current = event.text("command");
    screen.row(event.text("kind"), Style.STRONG, "$ " + event.text("text"));
    if (event.is("background")) {
      screen.row("", Style.QUIET, "in the background, as " + current);
    }
  }

  /** A command that is allowed just runs; only a decision that holds it up needs a line. */
  void decided(Json event) {
    String decision = event.text("decision");
    if (!decision.equals("allow")) {
      turnTo(event.text("action"));
      String verdict = decision.equals("deny") ? "denied" : "needs approval";
      screen.row("", Words.styleOf(decision), verdict + ": " + event.text("reason"));
      screen.row("", Style.QUIET, "rule: " + event.text("rule"));
    }
    if (decision.equals("deny")) {
      open.remove(event.text("action"));
    }
  }

  void output(Json chunk) {
    Open command = open.get(chunk.text("command"));
    if (command == null) {
      return;
    }
    turnTo(chunk.text("command"));
    OutputView view = chunk.text("stream").equals("stderr") ? command.stderr : command.stdout;
    if (chunk.number("skipped") > 0) {
      view.finish();
      screen.row("", Style.NOTICE, Words.count(chunk.number("skipped"), "byte") + " left out");
    }
    view.add(Base64.getDecoder().decode(chunk.text("data")));
  }

  void ended(Json event) {
    String id = event.text("command");
    turnTo(id);
    finish(event.is("lingers") ? open.get(id) : open.remove(id));
    String reason = event.has("reason") ? ": " + event.text("reason") : "";
    screen.row("", succeeded(event) ? Style.GOOD : Style.BAD, ending(event) + reason);
    if (event.is("lingers")) {
      screen.row("", Style.QUIET, "it left processes behind, as " + id);
    }
  }

  void remnantsEnded(Json event) {
    turnTo(event.text("command"));
    finish(open.remove(event.text("command")));
    String reason = event.has("reason") ? ": " + event.text("reason") : "";
    screen.row("", Style.QUIET, "what it left behind has ended" + reason);
  }

  /** A line under the command that it is about. */
  void note(String command, Style style, String text) {
    turnTo(command);
    screen.row("", style, text);
  }

  private static void finish(@Nullable Open command) {
    if (command != null) {
      command.stdout.finish();
      command.stderr.finish();
    }
  }

  /** Names a command again when the lines above are about another. */
  void turnTo(String id) {
    Open command = open.get(id);
    if (command != null && !id.equals(current)) {
      String first = command.text.lines().findFirst().orElse("");
      screen.row(command.kind, Style.QUIET, "$ " + first + " (continued)");
    }
    current = id;
  }
}
