package dev.cordon.cli.follow;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.cli.terminal.Terminal;
import dev.cordon.cli.view.OutputView;
import dev.cordon.cli.view.Words;
import java.util.Base64;

/** Relays one command's output, each stream to its like: exact to a pipe, inert to a terminal. */
public final class OneCommand implements Watcher {
  private final String command;
  private final Terminal terminal;
  private final boolean quiet;
  private final OutputView stdout;
  private final OutputView stderr;
  private String approval = "";
  private boolean ended;

  /** If {@code quiet}, it only waits for the command's end. */
  public OneCommand(String command, Terminal terminal, boolean quiet) {
    this.command = command;
    this.terminal = terminal;
    this.quiet = quiet;
    this.stdout = new OutputView(terminal.out(), false);
    this.stderr = new OutputView(terminal.err(), false);
  }

  @Override
  public boolean concerns(Json line) {
    Json body = line.has("body") ? line.get("body") : line;
    return body.text("command").equals(command)
        || body.text("action").equals(command)
        || (body.has("approval") && body.text("approval").equals(approval));
  }

  @Override
  public void show(Json line) {
    Json body = line.get("body");
    switch (line.text("type")) {
      case "ActionDecided" -> ended = body.text("decision").equals("deny");
      case "ApprovalRequested" -> approval = body.text("approval");
      case "ApprovalDecided" -> ended = !body.text("outcome").equals("approved");
      case "OutputChunk" -> relay(line);
      case "CommandEnded" -> {
        stdout.finish();
        stderr.finish();
        ended = true;
      }
      default -> {}
    }
  }

  @Override
  public boolean hasSeenEnough() {
    return ended;
  }

  private void relay(Json chunk) {
    if (quiet) {
      return;
    }
    if (chunk.number("skipped") > 0) {
      String gap = Words.count(chunk.number("skipped"), "byte");
      terminal.err().line(Style.NOTICE, "cordon: " + gap + " left out, past the output limit");
    }
    boolean errors = chunk.text("stream").equals("stderr");
    Screen screen = errors ? terminal.err() : terminal.out();
    byte[] data = Base64.getDecoder().decode(chunk.text("data"));
    if (screen.isTerminal()) {
      (errors ? stderr : stdout).add(data);
    } else {
      screen.exact(data, data.length);
    }
    screen.flush();
  }
}
