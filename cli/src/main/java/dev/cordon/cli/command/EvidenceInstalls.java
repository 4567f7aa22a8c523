package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.view.InstallsView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "installs",
    description = "Show each install: its packages, the scripts that ran, the lockfiles' changes.")
final class EvidenceInstalls implements Action {
  @Mixin RunName name = new RunName();

  @Override
  public int run(Session session) {
    Json installs = session.api().get(name.evidence("installs"));
    if (!session.answer(installs)) {
      InstallsView.show(session.screen(), installs.list("items"));
    }
    return 0;
  }
}
