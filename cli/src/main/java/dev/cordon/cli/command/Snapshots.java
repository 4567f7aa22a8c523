package dev.cordon.cli.command;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.view.SnapshotsView;
import java.util.ArrayList;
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
    List<Json> snapshots = all(session.api(), name.path() + "/snapshots");
    Map<String, String> texts = new HashMap<>();
    if (!session.wantsJson()) {
      all(session.api(), name.path() + "/commands")
          .forEach(command -> texts.put(command.text("id"), command.text("command")));
    }
    SnapshotsView.show(session.screen(), snapshots, texts);
    session.answer(Json.object().with("items", snapshots).with("next", null));
    return 0;
  }

  private static List<Json> all(Api api, String path) {
    Json page = api.get(path);
    List<Json> items = new ArrayList<>(page.list("items"));
    while (page.has("next")) {
      page = api.get(path + "?after=" + Api.encode(page.text("next")));
      items.addAll(page.list("items"));
    }
    return items;
  }
}
