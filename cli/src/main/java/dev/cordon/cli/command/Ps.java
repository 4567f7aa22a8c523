package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Style;
import dev.cordon.cli.view.ProcessTree;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "ps",
    description = "List the processes in a run's sandbox, with their commands' ids.")
final class Ps implements Action {
  @Mixin RunName name = new RunName();

  @Override
  public int run(Session session) {
    Json page = session.api().get(name.path() + "/processes");
    List<Json> processes =
        page.list("items").stream()
            .sorted(Comparator.comparingLong(each -> each.number("pid")))
            .toList();
    int width =
        processes.stream().mapToInt(each -> each.text("command").length()).reduce(9, Math::max);
    String column = "%-" + width + "s";
    if (processes.isEmpty()) {
      session.screen().line("Run " + name.id() + " has no process.");
    } else {
      session.screen().line(Style.QUIET, String.format(column, "COMMAND") + " PID     PROGRAM");
      ProcessTree.show(
          session.screen(), processes, each -> String.format(column, each.text("command")));
    }
    session.answer(page);
    return 0;
  }
}
