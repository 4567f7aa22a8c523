package dev.cordon.cli.command;

import dev.cordon.cli.client.Home;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.client.ServerJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "check-config", description = "List the mistakes in a config.yaml.")
final class CheckConfig implements Action {
  private static final String CHECK = "dev.cordon.standalone.ConfigCheck";

  @Parameters(
      arity = "0..1",
      paramLabel = "FOLDER",
      description = "The folder that holds it; the local server's home by default.")
  @Nullable Path folder;

  @Override
  public int run(Session session) throws IOException {
    Home home = folder == null ? session.home() : new Home(folder.toAbsolutePath());
    Path file = home.folder().resolve("config.yaml");
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw Problem.badInput("bad_file", "there is no " + file + " that you can read");
    }
    Process check =
        ServerJar.process(session.environment(), home, CHECK, List.of())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    byte[] said = check.getInputStream().readAllBytes();
    if (check.onExit().join().exitValue() != 0) {
      throw Problem.failed("check_failed", "the check ended with code " + check.exitValue());
    }
    Json report = Json.object().with("mistakes", Json.parse(said));
    List<Json> mistakes = report.list("mistakes");
    mistakes.forEach(mistake -> session.screen().line(mistake.text()));
    if (mistakes.isEmpty()) {
      session.screen().line("No mistake in " + file + ".");
    }
    session.answer(report);
    return mistakes.isEmpty() ? 0 : 1;
  }
}
