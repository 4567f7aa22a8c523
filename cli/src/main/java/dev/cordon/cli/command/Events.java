package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.JsonLines;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "events", description = "Print a run's events, one JSON object a line.")
final class Events implements Action {
  @Mixin RunName name = new RunName();

  @Override
  public int run(Session session) throws IOException {
    return print(session, name.evidence("events"));
  }

  /** Prints a route's JSON lines as they come, or as one list under {@code --json}. */
  static int print(Session session, String path) throws IOException {
    List<Json> all = new ArrayList<>();
    try (InputStream body = session.api().open(path)) {
      JsonLines lines = new JsonLines(body);
      for (Optional<Json> event = lines.next(); event.isPresent(); event = lines.next()) {
        if (session.wantsJson()) {
          all.add(event.get());
        } else {
          session.screen().line(event.get().toString());
        }
      }
    }
    session.answerList(all);
    return 0;
  }
}
