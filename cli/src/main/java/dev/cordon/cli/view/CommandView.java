package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;

/** One command: how it was decided, how it stands, and the programs that it started. */
public final class CommandView {
  private CommandView() {}

  public static void show(Screen screen, Json command, Json trace) {
    screen.row(command.text("kind"), Style.STRONG, "$ " + command.text("command"));
    screen.row("id", command.text("id") + (command.is("background") ? ", in the background" : ""));
    screen.row("cwd", command.text("cwd"));
    if (command.has("decision")) {
      screen.row("decision", command.text("decision") + ", by the rule: " + command.text("rule"));
    }
    boolean lingers = command.is("alive") && !command.text("state").equals("running");
    screen.row(
        "state",
        CommandsView.ending(command)
            + (command.has("reason") ? ": " + command.text("reason") : "")
            + (lingers ? "; processes that it left behind still run" : ""));
    ProcessTree.show(screen, trace.list("programs"), program -> "ran");
    trace.list("reads").forEach(path -> screen.row("read", path.text()));
    if (trace.number("left_out") > 0) {
      screen.row("", Style.NOTICE, trace.number("left_out") + " more were only counted");
    }
  }
}
