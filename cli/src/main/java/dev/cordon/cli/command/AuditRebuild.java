package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.view.Words;
import picocli.CommandLine.Command;

@Command(
    name = "rebuild",
    description = "Build the server's tables again from the topics. Runs go on meanwhile.")
final class AuditRebuild implements Action {
  @Override
  public int run(Session session) {
    Json rebuilt = session.api().sendOnce("POST", "/v1/audit/rebuild", new byte[0]);
    session
        .screen()
        .line(
            "Rebuilt the tables from %s of %s."
                .formatted(
                    Words.count(rebuilt.number("events"), "event"),
                    Words.count(rebuilt.number("runs"), "run")));
    session.answer(rebuilt);
    return 0;
  }
}
