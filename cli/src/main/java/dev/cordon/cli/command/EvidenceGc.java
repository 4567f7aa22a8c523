package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.cli.view.Words;
import dev.cordon.platform.value.Excerpt;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "gc",
    description = "Remove the bundles that are past their time, and cut the logs.")
final class EvidenceGc implements Action {
  @Option(
      names = {"-n", "--dry-run"},
      description = "Only show what would go.")
  boolean dryRun;

  @Override
  public int run(Session session) {
    String path = "/v1/evidence/gc";
    Json report =
        dryRun ? session.api().get(path) : session.api().sendOnce("POST", path, new byte[0]);
    Screen screen = session.screen();
    screen.row(dryRun ? "to remove" : "removed", runs(report, "removed"));
    screen.row("held", runs(report, "held"));
    screen.row(dryRun ? "to archive" : "archived", runs(report, "archived"));
    if (!dryRun) {
      screen.row("logs", Words.count(report.number("cut_records"), "record") + " cut");
    }
    boolean damaged = !report.list("damaged").isEmpty();
    if (damaged) {
      screen.row(
          "damaged",
          Style.BAD,
          runs(report, "damaged") + "; restore the bundles, or the logs cannot be cut");
    }
    session.answer(report.with("dry_run", dryRun));
    return damaged ? 1 : 0;
  }

  private static String runs(Json report, String name) {
    List<String> ids = report.list(name).stream().map(Json::text).toList();
    return Words.count(ids.size(), "run")
        + (ids.isEmpty() ? "" : ": " + Excerpt.of(String.join(" ", ids), 500));
  }
}
