package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.view.RunView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "cancel", description = "End a run, and clean up after it.")
final class Cancel implements Action {
  @Mixin RunName name = new RunName();

  @Override
  public int run(Session session) {
    session.api().send("POST", name.path() + "/cancel", new byte[0]);
    Json run = Following.awaitClosed(session, name.id());
    new RunView(session.screen(), session.hints()).outcome(run);
    session.answer(run);
    return 0;
  }
}
