package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import java.util.stream.Collectors;

/** What {@code cordon init} found and wrote. */
public final class SurveyView {
  private SurveyView() {}

  public static void show(Screen screen, Json found) {
    String at = found.has("commit") ? ", as of " + Words.brief(found.text("commit")) : "";
    screen.row("repo", Style.STRONG, found.text("repo") + at);
    for (Json project : found.list("projects")) {
      screen.row("found", Style.STRONG, project.text("tool") + ", by " + project.text("file"));
      rows(screen, "  set-up", project, "setup");
      rows(screen, "  test", project, "tests");
      rows(screen, "  lint", project, "linters");
    }
    rows(screen, "read-only", found, "readonly_paths");
    rows(screen, "hidden", found, "hidden_paths");
    String sensitive =
        found.list("sensitive").stream()
            .map(it -> Words.spoken(it.text("kind")) + " (" + it.number("files") + ")")
            .collect(Collectors.joining(", "));
    if (!sensitive.isEmpty()) {
      screen.row("sensitive", sensitive);
    }
    found.list("notes").forEach(note -> screen.row("note", Style.NOTICE, note.text()));
    rows(screen, "wrote", found, "written");
  }

  private static void rows(Screen screen, String label, Json holder, String key) {
    holder.list(key).forEach(item -> screen.row(label, item.text()));
  }
}
