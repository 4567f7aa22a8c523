package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import java.util.List;

/** What a bundle was found to say, and what the index says of runs. */
public final class EvidenceView {
  private EvidenceView() {}

  /** One of the verifier's records, as the server would give it. */
  public static Json json(Object record) {
    return Json.parse(dev.cordon.platform.json.Json.bytes(record));
  }

  public static void verified(Screen screen, Json report) {
    screen
        .row(
            "verified",
            Style.GOOD,
            "run %s, %s, with %s"
                .formatted(
                    report.text("run"),
                    report.text("state"),
                    Words.count(report.number("events"), "event")))
        .row("key", report.text("key"));
    optional(screen, "repo", report.text("repo"));
    optional(screen, "base", report.text("base_commit"));
    optional(screen, "tree", report.text("tree"));
    for (Json check : report.list("checks")) {
      boolean passed = check.text("state").equals("exited") && check.text("exit_code").equals("0");
      screen.row(
          "check",
          passed ? Style.PLAIN : Style.BAD,
          (passed ? "passed  " : "FAILED  ") + check.text("command"));
    }
    if (report.has("tests")) {
      TestsView.totals(screen, report.get("tests"));
    }
    if (report.has("approval")) {
      Json approval = report.get("approval");
      List<String> names =
          approval.list("approvers").stream().map(each -> each.text("name")).toList();
      String by =
          approval.has("rule") ? "the rule " + approval.text("rule") : String.join(", ", names);
      screen.row("approved", "by " + by + " at " + approval.text("at"));
    }
    report
        .list("gaps")
        .forEach(
            gap ->
                screen.row("gap", Style.NOTICE, "the records of " + gap.text() + " are not whole"));
    report
        .list("missing")
        .forEach(
            file ->
                screen.row("gap", Style.NOTICE, file.text() + " was lost before the run closed"));
    report.list("entries").forEach(entry -> screen.row("index", describe(entry)));
    if (report.has("commit")) {
      Json commit = report.get("commit");
      String from = commit.has("base") ? ", from " + Words.brief(commit.text("base")) : "";
      screen.row(
          "commit",
          report.is("ok") ? Style.GOOD : Style.BAD,
          "%s%s: %s; %s"
              .formatted(
                  Words.brief(commit.text("commit")),
                  from,
                  Words.spoken(commit.text("verdict")),
                  commit.text("reason")));
      commit.list("paths").forEach(path -> screen.row("", path.text()));
    }
  }

  public static void record(Screen screen, Json record) {
    screen.row("run", record.text("run")).row("bundle", styleOf(record), whereabouts(record));
    record.list("entries").forEach(entry -> screen.row("index", describe(entry)));
  }

  public static void table(Screen screen, List<Json> records) {
    int width =
        records.stream().mapToInt(record -> record.text("run").length()).reduce(3, Math::max);
    String columns = "%-" + width + "s  %-9s  %-24s  ";
    screen.line(Style.QUIET, String.format(columns, "RUN", "STATE", "CLOSED") + "BUNDLE");
    for (Json record : records) {
      screen
          .add(
              String.format(
                  columns, record.text("run"), record.text("state"), record.text("closed_at")))
          .add(styleOf(record), whereabouts(record))
          .end();
    }
  }

  private static void optional(Screen screen, String label, String text) {
    if (!text.isEmpty()) {
      screen.row(label, text);
    }
  }

  private static String whereabouts(Json record) {
    List<String> holds = record.list("holds").stream().map(Json::text).toList();
    return Words.spoken(record.text("bundle"))
        + (holds.isEmpty() ? "" : "; held: " + String.join(", ", holds));
  }

  private static Style styleOf(Json record) {
    return record.text("bundle").equals("missing") ? Style.BAD : Style.PLAIN;
  }

  private static String describe(Json entry) {
    Json fact = entry.has("follow_up") ? entry.get("follow_up") : entry;
    return fact.text("at")
        + " "
        + (entry.has("follow_up") ? "pull request " : "")
        + fact.text("kind")
        + (entry.has("hold") ? " " + entry.get("hold").text("name") : "")
        + (fact.has("by") ? " by " + fact.text("by") : "")
        + (entry.has("reason") ? ": " + entry.text("reason") : "");
  }
}
