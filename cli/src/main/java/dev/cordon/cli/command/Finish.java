package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "finish", description = "Run an external agent's checks, and go to review.")
final class Finish implements Action {
  @Mixin RunName name = new RunName();

  @Override
  public int run(Session session) throws IOException {
    Json before = session.api().get(name.path());
    Json run = session.api().send("POST", name.path() + "/finish", new byte[0]);
    // A run that was finished already may have nothing more to say, so its story is told again.
    // So is that of one with a question open, which is asked in its place.
    boolean fromHere = before.is("ready") && before.list("approvals").isEmpty();
    return Following.toReview(session, run, fromHere ? before.number("seq") : 0);
  }
}
