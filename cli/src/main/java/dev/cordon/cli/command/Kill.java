package dev.cordon.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Patience;
import java.time.Duration;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "kill", description = "End every process of a command, or send them a signal.")
final class Kill implements Action {
  @Mixin RunName name = new RunName();

  @Parameters(
      index = "1",
      paramLabel = "COMMAND",
      description = "The command's id, as ps gives it.")
  String command = "";

  @Option(
      names = {"-s", "--signal"},
      paramLabel = "SIGNAL",
      description = "KILL, the default, or HUP, INT, QUIT, TERM, USR1, USR2, STOP or CONT.")
  String signal = "KILL";

  @Override
  public int run(Session session) {
    String path = name.command(command);
    String sent = signal.toUpperCase(Locale.ROOT).replaceFirst("^SIG", "");
    session
        .api()
        .sendOnce(
            "POST",
            path + "/signal",
            Json.object().with("signal", sent).toString().getBytes(UTF_8));
    Patience patience = new Patience(Duration.ofSeconds(30));
    Json now = session.api().get(path);
    while (sent.equals("KILL") && now.is("alive") && patience.pause()) {
      now = session.api().get(path);
    }
    boolean gone = sent.equals("KILL") && !now.is("alive");
    session
        .screen()
        .line(gone ? "Killed " + command + "." : "Sent " + sent + " to " + command + ".");
    session.answer(now);
    return 0;
  }
}
