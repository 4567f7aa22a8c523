package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.follow.OneCommand;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.ShellWords;
import dev.cordon.cli.terminal.Style;
import dev.cordon.cli.view.CommandsView;
import dev.cordon.platform.document.Document;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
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
      description = "Read standard input, as text, and give it to the command.")
  boolean stdin;

  @Option(names = "--timeout", paramLabel = "TIME", description = "Such as 90s or 10m.")
  @Nullable String timeout;

  @Override
  public int run(Session session) throws IOException {
    String id = RunName.fresh();
    Json request =
        Json.object()
            .with("id", id)
            .with("command", ShellWords.command(words))
            .with("cwd", cwd)
            .with("env", env)
            .with("stdin", stdin ? input(session) : null)
            .with("timeout", timeout)
            .with("wait", false);
    Json accepted = session.api().post(name.path() + "/commands", request);
    Screen err = session.terminal().err();
    Following.follow(
        session,
        err,
        true,
        name.id(),
        Math.max(0, accepted.number("seq") - 1),
        new OneCommand(id, session.terminal(), session.wantsJson()));

    Json command = session.api().get(name.path() + "/commands/" + id);
    if (!session.answer(command) && !CommandsView.succeeded(command)) {
      boolean exited = command.text("state").equals("exited");
      String reason = !exited && command.has("reason") ? ": " + command.text("reason") : "";
      String rule =
          command.text("state").equals("denied") ? " (rule: " + command.text("rule") + ")" : "";
      err.line(Style.BAD, "cordon: " + CommandsView.ending(command) + reason + rule);
    }
    return CommandsView.succeeded(command) ? 0 : 1;
  }

  private static String input(Session session) throws IOException {
    byte[] bytes = session.terminal().in().readNBytes(Document.MAX_BYTES + 1);
    String text = new String(bytes, StandardCharsets.UTF_8);
    if (bytes.length > Document.MAX_BYTES
        || !Arrays.equals(bytes, text.getBytes(StandardCharsets.UTF_8))) {
      throw Problem.badInput("bad_input", "a command's input is UTF-8 text of under 1 MB");
    }
    return text;
  }
}
