package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.client.ServerJar;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.cli.view.Words;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "doctor",
    description = "Say what this machine can and cannot enforce, and how to mend it.")
final class Doctor implements Action {
  private static final String PROBE = "dev.cordon.standalone.Probes";

  @Override
  public int run(Session session) throws IOException {
    Process probe =
        ServerJar.process(session.environment(), session.home(), PROBE, List.of())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    byte[] said = probe.getInputStream().readAllBytes();
    if (probe.onExit().join().exitValue() != 0) {
      throw Problem.failed(
          "probe_failed", "the sandbox's probe ended with code " + probe.exitValue());
    }
    Json report = Json.parse(said);
    report.list("runtimes").forEach(runtime -> show(session.screen(), runtime));
    session.answer(report.with("agents", AgentReport.show(session)));
    return report.list("runtimes").stream().anyMatch(runtime -> runtime.is("works")) ? 0 : 1;
  }

  private static void show(Screen screen, Json runtime) {
    screen.add(Style.STRONG, runtime.text("name") + " ");
    if (!runtime.is("works")) {
      screen.add(Style.BAD, "does not work here").end();
      screen.row("  why", runtime.get("problem").text("why"));
      screen.row("  fix", runtime.get("problem").text("fix"));
      return;
    }
    screen.add(Style.GOOD, "works").end();
    runtime
        .get("enforces")
        .fields()
        .forEach((name, means) -> protection(screen, Style.GOOD, "yes", name, means.text()));
    runtime
        .get("gaps")
        .fields()
        .forEach(
            (name, gap) -> {
              protection(screen, Style.NOTICE, "gap", name, gap.text("why"));
              protection(screen, Style.PLAIN, "", "", gap.text("fix"));
            });
  }

  private static void protection(
      Screen screen, Style style, String verdict, String name, String text) {
    screen
        .add(style, "  %-5s".formatted(verdict))
        .add("%-12s".formatted(Words.spoken(name)))
        .add(text)
        .end();
  }
}
