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
    return Following.toReview(session, run, before.is("ready") ? before.number("seq") : 0);
  }
}
