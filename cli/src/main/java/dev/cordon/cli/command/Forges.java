package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(
    name = "forges",
    description =
        "Check the configured forges, trackers and notifications, and list failing calls.")
final class Forges implements Action {
  @Override
  public int run(Session session) {
    Json all = session.api().get("/v1/forges");
    Screen screen = session.screen();
    all.list("forges")
        .forEach(it -> screen.row("forge", it.text("name") + " at " + it.text("api_url")));
    all.list("trackers")
        .forEach(it -> screen.row("tracker", it.text("name") + " at " + it.text("webhook_url")));
    all.list("notifications")
        .forEach(it -> screen.row("notifies", it.text("name") + " at " + it.text("host")));
    if (Stream.of("forges", "trackers", "notifications").map(all::list).allMatch(List::isEmpty)) {
      screen.row("forges", "none in the server's config.yaml; see docs/forges.md");
    }
    for (Json job : all.list("retrying")) {
      screen.row(
          "retrying",
          Style.BAD,
          "%s for %s: %s".formatted(job.text("kind"), job.text("id"), job.text("problem")));
    }
    session.answer(all);
    return all.list("retrying").isEmpty() ? 0 : 1;
  }
}
