package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Patience;
import dev.cordon.cli.client.Problem;
import dev.cordon.platform.document.Document;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "wait", description = "Wait until a port in a run's sandbox takes connections.")
final class Wait implements Action {
  @Mixin RunName name = new RunName();

  @Option(names = "--port", required = true, paramLabel = "N", description = "The port.")
  int port;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "How long to wait; 60s by default.")
  String timeout = "60s";

  @Override
  public int run(Session session) {
    Patience patience =
        new Patience(Document.parse("--timeout", Json.of(timeout).toString()).duration());
    do {
      Json answer = session.api().get(name.path() + "/ports/" + port);
      if (answer.is("open")) {
        session.screen().line("Port " + port + " takes connections.");
        session.answer(answer);
        return 0;
      }
    } while (patience.pause());
    throw Problem.failed("port_closed", "nothing listened on port " + port + " within " + timeout);
  }
}
