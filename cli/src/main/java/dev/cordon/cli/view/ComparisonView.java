package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.evidence.compare.Cause;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Agents side by side, and why their runs did not succeed. */
public final class ComparisonView {
  private static final List<String> OUTCOMES =
      List.of("delivered", "in_review", "unchanged", "rejected", "failed", "cancelled", "expired");
  private static final List<String> CAUSES =
      Stream.of(Cause.Kind.values()).map(Enum::name).toList();

  /** The fields of {@link #figures}. */
  public static final List<String> COLUMNS =
      Stream.of(
              List.of("agent", "runs"),
              OUTCOMES,
              List.of(
                  "median_worked_ms",
                  "median_tokens",
                  "input_tokens",
                  "output_tokens",
                  "approvals",
                  "changes_requested"),
              CAUSES)
          .flatMap(List::stream)
          .toList();

  private ComparisonView() {}

  /** One agent as a flat row. */
  public static Json figures(Json agent) {
    Json tokens = agent.get("tokens");
    Json row =
        agent
            .with("median_tokens", tokens.get("median_per_run"))
            .with("input_tokens", tokens.get("input"))
            .with("output_tokens", tokens.get("output"));
    for (String outcome : OUTCOMES) {
      row = row.with(outcome, agent.get("outcomes").number(outcome));
    }
    for (String cause : CAUSES) {
      row = row.with(cause, agent.get("causes").number(cause));
    }
    return row;
  }

  public static void show(Screen screen, Json comparison) {
    List<Json> agents = comparison.list("agents");
    if (agents.isEmpty()) {
      screen.line("No run has finished its work.");
      return;
    }
    Table.show(
        screen,
        List.of(
            "agent", "runs", "median_time", "median_tokens", "approvals", "sent_back", "outcomes"),
        agents.stream().map(ComparisonView::brief).toList());
    for (Json agent : agents) {
      if (!agent.get("causes").fields().isEmpty()) {
        screen.end().line(Style.STRONG, agent.text("agent") + ": " + counts(agent.get("causes")));
        comparison.list("failures").stream()
            .filter(failed -> failed.text("agent").equals(agent.text("agent")))
            .forEach(failed -> explain(screen, failed));
      }
    }
    long more = comparison.number("failures_left_out");
    if (more > 0) {
      screen.end().line(Style.QUIET, Words.count(more, "older run") + " not shown; see --limit.");
    }
  }

  private static Json brief(Json agent) {
    return agent
        .with("median_time", Words.duration(agent.number("median_worked_ms")))
        .with(
            "median_tokens", agent.has("tokens") ? agent.get("tokens").text("median_per_run") : "-")
        .with("sent_back", agent.get("changes_requested"))
        .with("outcomes", counts(agent.get("outcomes")));
  }

  private static void explain(Screen screen, Json failed) {
    for (Json cause : failed.list("causes")) {
      String events =
          cause.list("events").stream()
              .map(
                  event ->
                      (event.text("run").equals(failed.text("run")) ? "" : event.text("run") + " ")
                          + "#"
                          + event.text("seq")
                          + " "
                          + event.text("type"))
              .collect(Collectors.joining(", "));
      screen
          .add("  " + failed.text("run") + "  ")
          .add(Style.BAD, Words.spoken(cause.text("cause")))
          .add("  " + cause.text("detail"))
          .add(Style.QUIET, events.isEmpty() ? "" : "  (" + events + ")")
          .end();
    }
  }

  private static String counts(Json counts) {
    return counts.fields().entrySet().stream()
        .map(each -> each.getValue().text() + " " + Words.spoken(each.getKey()))
        .collect(Collectors.joining(", "));
  }
}
