package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import java.util.List;
import java.util.Map;

/** A run's snapshots, each with the commands before it and the paths that they wrote. */
public final class SnapshotsView {
  private static final int SHOWN_PATHS = 10;

  private SnapshotsView() {}

  /** Shows them, with each command's text where {@code texts} has it under the command's id. */
  public static void show(Screen screen, List<Json> snapshots, Map<String, String> texts) {
    if (snapshots.isEmpty()) {
      screen.line("No snapshots.");
    }
    for (Json snapshot : snapshots) {
      screen.row(
          snapshot.text("number"),
          Style.STRONG,
          snapshot.text("kind")
              + " at "
              + snapshot.text("at")
              + ", "
              + Words.count(snapshot.number("files"), "file"));
      snapshot
          .list("commands")
          .forEach(id -> screen.row("", "$ " + texts.getOrDefault(id.text(), id.text())));
      List<Json> paths = snapshot.list("paths").stream().limit(SHOWN_PATHS).toList();
      paths.forEach(path -> screen.row("", path.text("change") + " " + path.text("path")));
      if (snapshot.number("written") > paths.size()) {
        screen.row("", Style.QUIET, "and " + (snapshot.number("written") - paths.size()) + " more");
      }
      snapshot.list("warnings").forEach(warning -> screen.row("", Style.NOTICE, warning.text()));
    }
  }
}
