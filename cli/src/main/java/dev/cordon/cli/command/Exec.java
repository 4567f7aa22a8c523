package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.follow.Attachment;
import dev.cordon.cli.follow.OneCommand;
import dev.cordon.cli.follow.OneCommand.Output;
import dev.cordon.cli.follow.OneCommand.Until;
import dev.cordon.cli.terminal.Host;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.cli.terminal.Terminal;
import dev.cordon.cli.view.CommandsView;
import dev.cordon.platform.value.ShellWords;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "exec",
    description = "Run a command in the sandbox of a run whose agent is external.",
    customSynopsis = "cordon exec RUN [OPTIONS] -- COMMAND")
final class Exec implements Action {
  @Mixin RunName name = new RunName();

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "COMMAND",
      description = "Bash text as one word, or a program and its arguments.")
  List<String> words = new ArrayList<>();

  @Option(names = "--cwd", paramLabel = "FOLDER", description = "Where it runs, in the sandbox.")
  @Nullable String cwd;

  @Option(
      names = {"-e", "--env"},
      paramLabel = "NAME=VALUE",
      description = "Sets a variable.")
  Map<String, String> env = new LinkedHashMap<>();

  @Option(
      names = {"-i", "--stdin"},
      description = "Pass standard input to the command as it comes.")
  boolean stdin;

  @Option(names = "--timeout", paramLabel = "TIME", description = "Such as 90s or 10m.")
  @Nullable String timeout;

  @Option(
      names = {"-t", "--tty"},
      description = "Give it this terminal, with its keys and its escapes.")
  boolean tty;

  @Option(
      names = {"-d", "--background"},
      description = "Return once it has started, and print its id.")
  boolean background;

  @Override
  public int run(Session session) throws IOException {
    requireUsable(session);
    String id = RunName.freshCommand();
    Json request =
        Json.object()
            .with("id", id)
            .with("command", ShellWords.command(words))
            .with("cwd", cwd)
            .with("env", env)
            .with("timeout", timeout)
            .with("background", background)
            .with("stream_input", stdin)
            .with("terminal", tty ? Attachment.terminalSize() : null)
            .with("wait", false);
    Json accepted = session.api().post(name.path() + "/commands", request);
    follow(session, id, Math.max(0, accepted.number("seq") - 1));
    Json command = session.api().get(name.command(id));
    boolean good = CommandsView.succeeded(command) || (background && command.is("alive"));
    if (!session.answer(command) && !good) {
      explain(session.terminal().err(), command);
    } else if (background) {
      session.screen().line(id);
    }
    return good ? 0 : 1;
  }

  private void requireUsable(Session session) {
    if (background && (stdin || tty)) {
      throw Problem.badInput("usage", "a command in the background takes neither -i nor -t");
    }
    if (tty && Host.isWindows()) {
      throw Problem.badInput("usage", "-t cannot take over a console of Windows; use -i, or WSL2");
    }
    if (tty && (session.wantsJson() || !session.terminal().keyboard())) {
      throw Problem.badInput("usage", "-t needs a terminal as standard input, and no --json");
    }
  }

  /** Input that is the command's cannot answer a question too, so then none is asked in place. */
  private void follow(Session session, String id, long after) throws IOException {
    Terminal terminal = session.terminal();
    Output shown = tty ? Output.RAW : Output.INERT;
    OneCommand output =
        new OneCommand(
            id,
            terminal,
            background ? Until.STARTED : Until.ENDED,
            background || session.wantsJson() ? Output.DROPPED : shown);
    if (!stdin && !tty) {
      Following.follow(session, terminal.err(), true, name.id(), after, output);
      return;
    }
    try (Attachment attachment =
        new Attachment(session.api(), name.command(id), terminal, output, tty)) {
      Following.follow(session, terminal.err(), false, name.id(), after, attachment);
      attachment
          .broken()
          .ifPresent(why -> terminal.err().line(Style.BAD, "cordon: its input broke off: " + why));
    }
  }

  private static void explain(Screen err, Json command) {
    boolean exited = command.text("state").equals("exited");
    String reason = !exited && command.has("reason") ? ": " + command.text("reason") : "";
    String rule =
        command.text("state").equals("denied") ? " (rule: " + command.text("rule") + ")" : "";
    err.line(Style.BAD, "cordon: " + CommandsView.ending(command) + reason + rule);
  }
}
