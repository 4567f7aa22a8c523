package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "continue", description = "Tell a run's agent more, in the same conversation.")
final class Continue implements Action {
  @Mixin RunName name = new RunName();

  @Parameters(index = "1", paramLabel = "MESSAGE", description = "What the agent is told.")
  String message = "";

  @Override
  public int run(Session session) throws IOException {
    Json before = session.api().get(name.path());
    Json run =
        session.api().post(name.path() + "/continue", Json.object().with("message", message));
    boolean same = run.text("id").equals(before.text("id"));
    return Following.toReview(session, run, same ? before.number("seq") : 0);
  }
}
