package dev.cordon.cli.command;

import dev.cordon.cli.client.Approvals;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.view.ApprovalView;
import dev.cordon.cli.view.RunView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "show", description = "Show where a run stands.")
final class Show implements Action {
  @Mixin RunName name = new RunName();

  @Override
  public int run(Session session) {
    Json run = session.api().get(name.path());
    Screen screen = session.screen();
    RunView view = new RunView(screen, session.hints());
    view.whole(run);
    if (!session.wantsJson() && !run.list("approvals").isEmpty()) {
      for (Json approval : new Approvals(session.api()).pending(name.id())) {
        ApprovalView.show(screen, approval);
      }
    }
    view.next(run);
    session.answer(run);
    return 0;
  }
}
