package dev.cordon.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Query;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.cli.view.Words;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "suggest",
    description =
        "Propose the narrowest rules for what keeps being approved or refused, as a diff.")
final class PolicySuggest implements Action {
  private static final int RUNS_SHOWN = 10;

  @Option(
      names = "--policy",
      paramLabel = "NAME|FILE",
      description = "The policy to amend; default by default.")
  String policy = "default";

  @Option(
      names = "--min-runs",
      paramLabel = "N",
      description = "In how many runs it must have come up; 3 by default.")
  @Nullable Integer least;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "Look at the newest N runs; 1000 by default.")
  @Nullable Integer limit;

  @Mixin RunFilter filter = new RunFilter();

  @Override
  public int run(Session session) {
    PolicySource source = PolicySource.find(session, policy);
    Query query =
        filter
            .query("/v1/policies/suggest")
            .with("name", source.name())
            .with("min_runs", least)
            .with("limit", limit);
    Json proposal = session.api().send("POST", query.path(), source.bytes());
    if (!session.answer(proposal)) {
      show(session.screen(), proposal);
    }
    return 0;
  }

  /** The reasons come before the diff, where git apply passes over them. */
  private static void show(Screen screen, Json proposal) {
    for (Json each : proposal.list("suggestions")) {
      String decision = each.text("decision");
      screen.row(decision, Words.styleOf(decision), each.text("action"));
      screen.row("", each.text("why") + " in " + runs(each));
    }
    for (Json each : proposal.list("left")) {
      screen.row("no rule", Style.NOTICE, each.text("action"));
      screen.row("", each.text("reason")).row("", "it came up in " + runs(each));
    }
    String diff = proposal.text("diff");
    if (diff.isEmpty()) {
      screen.line("No rule to propose.");
      return;
    }
    if (proposal.is("expanded")) {
      screen.line(
          "The diff is against the expanded policy, since a rule has no place in the source.");
    }
    screen.end();
    if (screen.isTerminal()) {
      diff.lines().forEach(screen::line);
    } else {
      byte[] bytes = diff.getBytes(UTF_8);
      screen.exact(bytes, bytes.length);
    }
  }

  private static String runs(Json each) {
    List<Json> runs = each.list("runs");
    return Words.count(runs.size(), "run")
        + ": "
        + runs.stream().limit(RUNS_SHOWN).map(Json::text).collect(Collectors.joining(", "))
        + (runs.size() > RUNS_SHOWN ? ", …" : "");
  }
}
