package dev.cordon.cli.command;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.view.RunTable;
import dev.cordon.platform.value.ShellWords;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "ls", description = "List runs, newest first.")
final class Ls implements Action {
  @Option(names = "--state", paramLabel = "STATE", description = "Only runs in this state.")
  @Nullable String state;

  @Option(names = "--limit", paramLabel = "N", description = "At most this many; 100 by default.")
  int limit = 100;

  @Option(names = "--after", paramLabel = "NEXT", description = "Go on from an earlier page.")
  @Nullable String after;

  @Override
  public int run(Session session) {
    Json page =
        session
            .api()
            .get(
                "/v1/runs?limit="
                    + limit
                    + (state == null ? "" : "&state=" + Api.encode(state.replace(' ', '_')))
                    + (after == null ? "" : "&after=" + Api.encode(after)));
    Screen screen = session.screen();
    if (page.list("items").isEmpty()) {
      screen.line("No runs.");
    } else {
      RunTable.show(screen, page.list("items"), Instant.now());
    }
    if (page.has("next")) {
      String filter = state == null ? "" : " --state " + ShellWords.quote(state);
      session
          .hints()
          .show(
              screen,
              "more",
              "ls" + filter + " --after " + ShellWords.quote(page.text("next")),
              "older runs");
    }
    session.answer(page);
    return 0;
  }
}
