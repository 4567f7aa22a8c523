package dev.cordon.cli.command;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "gc",
    description = "Show and reclaim the space of snapshots, templates and mirrors.")
final class Gc implements Action {
  @Option(
      names = {"-n", "--dry-run"},
      description = "Only show what would go.")
  boolean dryRun;

  @Option(
      names = "--older-than",
      paramLabel = "TIME",
      description = "In place of the configured periods; 0s for all that no open run needs.")
  @Nullable String olderThan;

  @Option(
      names = "--branches",
      description = "Also delete superseded agent/ branches from their repositories.")
  boolean branches;

  @Override
  public int run(Session session) {
    Screen screen = session.screen();
    List<Json> storage = collect(session, "/v1/storage");
    for (Json kind : storage) {
      screen.row(
          kind.text("kind"),
          "%s, %s; %s %s, %s"
              .formatted(
                  kind.number("count"),
                  size(kind.number("bytes")),
                  dryRun ? "would remove" : "removed",
                  kind.number("expired_count"),
                  size(kind.number("expired_bytes"))));
    }
    List<Json> superseded = branches ? collect(session, "/v1/branches") : List.of();
    for (Json branch : superseded) {
      if (branch.has("problem")) {
        screen.row("branch", Style.BAD, branch.text("problem"));
      } else {
        screen.row(
            "branch",
            "%s of %s: %s%s"
                .formatted(
                    branch.text("branch"),
                    branch.text("repo"),
                    branch.text("reason"),
                    branch.is("deleted") ? "; deleted" : ""));
      }
    }
    session.answer(
        Json.object()
            .with("storage", storage)
            .with("branches", superseded)
            .with("dry_run", dryRun));
    return superseded.stream().anyMatch(branch -> branch.has("problem")) ? 1 : 0;
  }

  private List<Json> collect(Session session, String path) {
    String query = olderThan == null ? "" : "?older_than=" + Api.encode(olderThan);
    return (dryRun
            ? session.api().get(path + query)
            : session.api().sendOnce("POST", path + "/gc" + query, new byte[0]))
        .list("items");
  }

  private static String size(long bytes) {
    return bytes < 1 << 20
        ? ((bytes + 1023) >> 10) + " KiB"
        : String.format(Locale.ROOT, "%.1f MiB", bytes / (double) (1 << 20));
  }
}
