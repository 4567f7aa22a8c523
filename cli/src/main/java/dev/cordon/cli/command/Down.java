package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(
    name = "down",
    description =
        "Stop the local server. Its runs go on when it is next up, but a command that outlasts 10 s more is killed.")
final class Down implements Action {
  @Override
  public int run(Session session) {
    Optional<Long> pid = session.localServer().stop();
    session.screen().line(pid.isPresent() ? "The server has stopped." : "No server was running.");
    session.answer(Json.object().with("stopped", pid.isPresent()).with("pid", pid.orElse(null)));
    return 0;
  }
}
