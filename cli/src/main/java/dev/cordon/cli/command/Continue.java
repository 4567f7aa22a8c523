package dev.cordon.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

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
    // Sent twice, it would reach the agent twice, or fork the run twice.
    byte[] body = Json.object().with("message", message).toString().getBytes(UTF_8);
    Json run = session.api().sendOnce("POST", name.path() + "/continue", body);
    boolean same = run.text("id").equals(before.text("id"));
    return Following.toReview(session, run, same ? before.number("seq") : 0);
  }
}
