package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.platform.value.Excerpt;

/** What a change's test reports say. */
final class TestsView {
  private static final int MOST_FAILURES = 10;

  private TestsView() {}

  static void show(Screen screen, Json tests) {
    totals(screen, tests);
    long shown = 0;
    for (Json report : tests.list("reports")) {
      if (report.has("problem")) {
        String name =
            report.has("path") ? report.text("path") : "the output of " + report.text("command");
        screen.row("", Style.BAD, "cannot read " + name + ": " + report.text("problem"));
      }
      for (Json failure : report.list("failures").stream().limit(MOST_FAILURES - shown).toList()) {
        screen
            .label("")
            .add(Style.BAD, "FAILED  ")
            .add((failure.text("suite") + " " + failure.text("name")).strip());
        screen
            .add(
                Style.QUIET,
                "  " + Excerpt.of(failure.text("message").lines().findFirst().orElse(""), 100))
            .end();
        shown++;
      }
    }
    if (tests.number("failed") > shown) {
      screen.row("", Style.QUIET, "and " + (tests.number("failed") - shown) + " more");
    }
  }

  static void totals(Screen screen, Json tests) {
    long unreadable = tests.number("unreadable");
    screen.row(
        "tests",
        tests.number("failed") + unreadable > 0 ? Style.BAD : Style.PLAIN,
        "%d passed, %d failed, %d skipped"
                .formatted(tests.number("passed"), tests.number("failed"), tests.number("skipped"))
            + (tests.number("flaky") > 0
                ? "; " + tests.number("flaky") + " passed only when tried again"
                : "")
            + (unreadable > 0 ? "; " + Words.count(unreadable, "report") + " cannot be read" : ""));
  }
}
