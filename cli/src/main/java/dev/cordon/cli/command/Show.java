package dev.cordon.cli.command;

import dev.cordon.cli.client.Approvals;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.view.ApprovalView;
import dev.cordon.cli.view.CommandView;
import dev.cordon.cli.view.RunView;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description = "Show where a run stands, or one command and what it started.")
final class Show implements Action {
  @Mixin RunName name = new RunName();

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "COMMAND",
      description = "A command's id, for that command alone.")
  @Nullable String command;

  @Override
  public int run(Session session) {
    if (command != null) {
      String path = name.command(command);
      Json found = session.api().get(path);
      Json trace = session.api().get(path + "/trace");
      CommandView.show(session.screen(), found, trace);
      session.answer(found.with("trace", trace));
      return 0;
    }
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
