package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import java.util.List;

/** A run's change and checks, in brief. */
public final class ChangeView {
  private static final int MOST_PATHS = 30;

  private ChangeView() {}

  static String size(Json change) {
    return change.number("files") == 0
        ? "no change"
        : Words.count(change.number("files"), "file") + ", " + lines(change);
  }

  public static void show(Screen screen, Json run) {
    if (run.has("change")) {
      screen.row("change", size(run.get("change")));
      paths(screen, "", run.get("change"));
      findings(screen, run.get("change"));
    }
    checks(screen, run);
  }

  /** The same beneath an approval, which has given the change's size and findings already. */
  public static void underApproval(Screen screen, Json run) {
    paths(screen, "files", run.get("change"));
    checks(screen, run);
  }

  private static void checks(Screen screen, Json run) {
    String label = "checks";
    for (Json check : run.list("checks")) {
      screen.label(label);
      if (check.is("passed")) {
        screen.add(Style.GOOD, "passed  ").add(check.text("command"));
      } else if (List.of("pending", "running").contains(check.text("state"))) {
        screen.add(check.text("state") + " ").add(check.text("command"));
      } else {
        screen.add(Style.BAD, "FAILED  ").add(check.text("command"));
        screen.add(Style.QUIET, "  (" + CommandsView.ending(check) + ")");
      }
      screen.end();
      label = "";
    }
    if (run.has("tests")) {
      TestsView.show(screen, run.get("tests"));
    }
  }

  private static void paths(Screen screen, String heading, Json change) {
    String label = heading;
    List<Json> paths = change.list("paths").stream().limit(MOST_PATHS).toList();
    for (Json path : paths) {
      String from = path.has("from") ? path.text("from") + " -> " : "";
      screen
          .label(label)
          .add("%-9s".formatted(path.text("change")))
          .add(from + path.text("path"))
          .add(Style.QUIET, "  " + (path.is("binary") ? "binary" : lines(path)))
          .end();
      label = "";
    }
    if (change.number("files") > paths.size()) {
      screen.row("", Style.QUIET, "and " + (change.number("files") - paths.size()) + " more");
    }
  }

  private static void findings(Screen screen, Json change) {
    if (List.of("medium", "high").contains(change.text("risk"))) {
      screen.row("risk", Style.NOTICE, change.text("risk"));
    }
    change.list("findings").forEach(finding -> screen.row("finding", Style.NOTICE, finding.text()));
    change.list("blocks").forEach(block -> screen.row("blocked", Style.BAD, block.text()));
  }

  private static String lines(Json counted) {
    return "+" + counted.number("added") + " -" + counted.number("removed");
  }
}
