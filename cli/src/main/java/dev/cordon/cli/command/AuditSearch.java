package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.view.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "search",
    description = "Find the runs that did all of the things named. In a pattern, * is any text.")
final class AuditSearch implements Action {
  private static final List<String> COLUMNS =
      List.of(
          "run",
          "created_at",
          "state",
          "agent",
          "repo",
          "kind",
          "match",
          "detail",
          "command",
          "event");

  @Option(
      names = "--package",
      paramLabel = "PATTERN",
      description = "Installed [MANAGER:]NAME[@VERSION].")
  @Nullable String installed;

  @Option(names = "--host", paramLabel = "PATTERN", description = "Reached this host.")
  @Nullable String host;

  @Option(names = "--secret", paramLabel = "PATTERN", description = "Used this secret.")
  @Nullable String secret;

  @Option(
      names = "--path",
      paramLabel = "PATTERN",
      description = "Changed, wrote or read this file, or one in this folder.")
  @Nullable String path;

  @Option(
      names = "--approved-by",
      paramLabel = "PATTERN",
      description = "Had something approved by this person.")
  @Nullable String approver;

  @Mixin RunFilter filter = new RunFilter();
  @Mixin Format format = new Format();

  @Override
  public int run(Session session) {
    List<Json> hits =
        filter
            .query("/v1/audit/search")
            .with("package", installed)
            .with("host", host)
            .with("secret", secret)
            .with("path", path)
            .with("approved_by", approver)
            .with("limit", 1000)
            .items(session.api());
    Json answer = Json.object().with("items", hits).with("next", null);
    format.print(session, answer, COLUMNS, hits, () -> table(session.screen(), hits));
    return 0;
  }

  private static void table(Screen screen, List<Json> hits) {
    if (hits.isEmpty()) {
      screen.line("No run matches.");
    } else if (hits.get(0).text("kind").isEmpty()) {
      Table.show(screen, List.of("run", "created_at", "state", "agent", "repo"), hits);
    } else {
      Table.show(
          screen, List.of("run", "created_at", "state", "event", "kind", "match", "detail"), hits);
    }
  }
}
