package dev.cordon.cli.follow;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.cli.terminal.Terminal;
import dev.cordon.cli.view.OutputView;
import dev.cordon.cli.view.Words;
import java.util.Base64;
import java.util.HashSet;
import java.util.Set;

/** Relays one command's output, each stream to its like: exact to a pipe, inert to a terminal. */
public final class OneCommand implements Watcher {
  /** How far to follow the command. */
  public enum Until {
    STARTED,
    ENDED,
    /** Until the processes that it left behind have ended too. */
    GONE
  }

  /** What becomes of its output. */
  public enum Output {
    DROPPED,
    INERT,
    /** Escapes and all, for a command that the user gave their terminal to. */
    RAW
  }

  private final String command;
  private final Terminal terminal;
  private final Until until;
  private final Output output;
  private final OutputView stdout;
  private final OutputView stderr;

  /** The command's own action, and those of its programs that wait. */
  private final Set<String> actions = new HashSet<>();

  private final Set<String> approvals = new HashSet<>();
  private volatile boolean started;
  private boolean ended;

  public OneCommand(String command, Terminal terminal, Until until, Output output) {
    this.command = command;
    this.terminal = terminal;
    this.until = until;
    this.output = output;
    this.stdout = new OutputView(terminal.out(), false);
    this.stderr = new OutputView(terminal.err(), false);
    actions.add(command);
  }

  @Override
  public boolean concerns(Json line) {
    Json body = line.has("body") ? line.get("body") : line;
    return body.text("command").equals(command)
        || actions.contains(body.text("action"))
        || approvals.contains(body.text("approval"))
        || line.text("type").equals("SandboxRemoved");
  }

  @Override
  public void show(Json line) {
    Json body = line.get("body");
    switch (line.text("type")) {
      case "ActionRequested" -> actions.add(body.text("action"));
      case "ActionDecided" -> decided(body);
      case "ApprovalRequested" -> approvals.add(body.text("approval"));
      case "ApprovalShared" -> approvals.add(body.text("shares"));
      case "ApprovalDecided" -> ended |= !started && !body.text("outcome").equals("approved");
      case "ActionDropped", "CommandSignalled" -> ended |= !started;
      case "CommandStarted" -> started = true;
      case "OutputChunk" -> relay(line);
      case "CommandEnded" -> end(until != Until.GONE || !body.is("lingers"));
      case "RemnantsEnded", "SandboxRemoved" -> end(started);
      default -> {}
    }
  }

  @Override
  public boolean hasSeenEnough() {
    return ended || (started && until == Until.STARTED);
  }

  boolean hasStarted() {
    return started;
  }

  private void decided(Json decision) {
    if (!decision.text("decision").equals("ask") && started) {
      actions.remove(decision.text("action"));
    }
    ended |= !started && decision.text("decision").equals("deny");
  }

  private void end(boolean over) {
    if (over) {
      stdout.finish();
      stderr.finish();
      ended = true;
    }
  }

  private void relay(Json chunk) {
    if (output == Output.DROPPED) {
      return;
    }
    if (chunk.number("skipped") > 0) {
      String gap = Words.count(chunk.number("skipped"), "byte");
      terminal.err().line(Style.NOTICE, "cordon: " + gap + " left out, past the output limit");
    }
    boolean errors = chunk.text("stream").equals("stderr");
    Screen screen = errors ? terminal.err() : terminal.out();
    byte[] data = Base64.getDecoder().decode(chunk.text("data"));
    if (output == Output.RAW) {
      screen.passThrough(data);
    } else if (screen.isTerminal()) {
      (errors ? stderr : stdout).add(data);
    } else {
      screen.exact(data, data.length);
    }
    screen.flush();
  }
}
