package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Query;
import dev.cordon.cli.view.SnapshotsView;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "snapshots", description = "List a run's snapshots, and which commands wrote what.")
final class Snapshots implements Action {
  @Mixin RunName name = new RunName();

  @Override
  public int run(Session session) {
    List<Json> snapshots = new Query(name.path() + "/snapshots").items(session.api());
    Map<String, String> texts = new HashMap<>();
    if (!session.wantsJson()) {
      new Query(name.path() + "/commands")
          .items(session.api())
          .forEach(command -> texts.put(command.text("id"), command.text("command")));
    }
    SnapshotsView.show(session.screen(), snapshots, texts);
    session.answerList(snapshots);
    return 0;
  }
}
