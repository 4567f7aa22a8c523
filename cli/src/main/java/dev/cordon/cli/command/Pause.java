package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.view.RunView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "pause", description = "Free a persistent run's sandbox, and keep its files.")
final class Pause implements Action {
  @Mixin RunName name = new RunName();

  @Override
  public int run(Session session) {
    Json run = session.api().send("POST", name.path() + "/pause", new byte[0]);
    while (run.text("state").equals("running")) {
      session.progress().row("pause", "waiting for the commands that are running").flush();
      run = session.api().send("POST", name.path() + "/pause", new byte[0]);
    }
    return show(session, run);
  }

  /** Says where a run stands after a change to its life cycle. */
  static int show(Session session, Json run) {
    RunView view = new RunView(session.screen(), session.hints());
    view.state(run);
    view.next(run);
    session.answer(run);
    return run.has("failure") ? 1 : 0;
  }
}
