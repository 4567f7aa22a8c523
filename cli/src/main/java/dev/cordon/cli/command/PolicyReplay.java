package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.cli.view.Table;
import dev.cordon.cli.view.Words;
import dev.cordon.policy.replay.Difference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "replay",
    description = "Decide past actions again under a draft policy, and list what would change.")
final class PolicyReplay implements Action {
  @Option(
      names = "--policy",
      paramLabel = "NAME|FILE",
      description = "The draft; by default, each run's own policy.")
  @Nullable String policy;

  @Mixin RunFilter filter = new RunFilter();

  @Override
  public int run(Session session) {
    byte[] draft = policy == null ? new byte[0] : PolicySource.find(session, policy).bytes();
    List<Json> pages = new ArrayList<>();
    filter
        .query("/v1/policies/replay")
        .with("pinned", policy == null ? true : null)
        .forEachPage(path -> session.api().send("POST", path, draft), pages::add);
    Json answer =
        Json.object()
            .with(
                "changed",
                pages.stream()
                    .flatMap(page -> page.list("changed").stream())
                    .sorted(
                        Comparator.comparingInt(
                            each -> Difference.urgency(each.text("was"), each.text("now"))))
                    .toList())
            .with("unsure", pages.stream().flatMap(page -> page.list("unsure").stream()).toList())
            .with("runs", pages.stream().mapToLong(page -> page.number("runs")).sum())
            .with("decided", pages.stream().mapToLong(page -> page.number("decided")).sum());
    if (!session.answer(answer)) {
      show(session.screen(), answer);
    }
    return 0;
  }

  private static void show(Screen screen, Json answer) {
    List<Json> changed = answer.list("changed");
    if (!changed.isEmpty()) {
      Table.show(screen, List.of("was", "now", "run", "kind", "times", "rule", "action"), changed);
      screen.end();
    }
    for (Json each : answer.list("unsure")) {
      screen.row("unsure", Style.NOTICE, each.text("run") + ": " + each.text("action"));
      screen.row("", each.text("reason"));
    }
    screen.line(
        "Of %s in %s, %d would change; %d would be newly allowed."
            .formatted(
                Words.count(answer.number("decided"), "decision"),
                Words.count(answer.number("runs"), "run"),
                changed.stream().mapToLong(each -> each.number("times")).sum(),
                changed.stream()
                    .filter(each -> each.text("now").equals("allow"))
                    .mapToLong(each -> each.number("times"))
                    .sum()));
  }
}
