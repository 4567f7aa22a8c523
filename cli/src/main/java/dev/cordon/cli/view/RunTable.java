package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Runs, one a line. The column that holds other people's text comes last, so it shifts no other.
 */
public final class RunTable {
  private static final int LONGEST_TASK = 60;

  private RunTable() {}

  public static void show(Screen screen, List<Json> runs, Instant now) {
    int ids = runs.stream().mapToInt(run -> run.text("id").length()).reduce(3, Math::max);
    int states = runs.stream().mapToInt(run -> state(run).length()).reduce(5, Math::max);
    screen.line(Style.QUIET, pad("RUN", ids) + pad("STATE", states) + pad("AGE", 4) + "TASK");
    for (Json run : runs) {
      Duration age = Duration.between(Instant.parse(run.text("created_at")), now);
      screen
          .add(pad(run.text("id"), ids))
          .add(
              waits(run) ? Style.NOTICE : Words.styleOf(run.text("state")), pad(state(run), states))
          .add(pad(Words.rough(age), 4))
          .add(task(run))
          .end();
    }
  }

  private static boolean waits(Json run) {
    return !run.list("approvals").isEmpty() && !run.text("state").equals("in_review");
  }

  private static String state(Json run) {
    return run.text("state") + (waits(run) ? " (asks)" : "");
  }

  private static String task(Json run) {
    String text = about(run).strip().lines().findFirst().orElse("");
    return text.codePointCount(0, text.length()) <= LONGEST_TASK
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_TASK - 3)) + "...";
  }

  private static String about(Json run) {
    if (run.has("prompt")) {
      return run.text("prompt");
    }
    String work =
        run.list("commands").stream().findFirst().map(Json::text).orElse(run.text("agent"));
    return (work + (run.has("repo") ? " on " + run.text("repo") : "")).strip();
  }

  private static String pad(String text, int width) {
    return text + " ".repeat(Math.max(0, width - text.length()) + 2);
  }
}
