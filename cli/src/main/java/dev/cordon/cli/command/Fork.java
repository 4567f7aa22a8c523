package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.platform.value.ShellWords;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "fork",
    description = "Start a new run from one of a run's snapshots.",
    customSynopsis = "cordon fork RUN [OPTIONS] [-- COMMAND]")
final class Fork implements Action {
  @Mixin RunName name = new RunName();

  @Parameters(
      index = "1..*",
      paramLabel = "COMMAND",
      description = "What to run, in place of the parent's agent or commands.")
  List<String> words = new ArrayList<>();

  @Option(
      names = "--snapshot",
      paramLabel = "N",
      description = "Where to start; the last by default.")
  @Nullable Integer snapshot;

  @Option(names = "--id", paramLabel = "ID", description = "The new run's id.")
  @Nullable String id;

  @Option(names = "--agent", paramLabel = "AGENT", description = "In place of the parent's.")
  @Nullable String agent;

  @Option(names = "--prompt", paramLabel = "TEXT", description = "In place of the parent's.")
  @Nullable String prompt;

  @Override
  public int run(Session session) throws IOException {
    Json request =
        Json.object()
            .with("id", id == null ? RunName.fresh() : RunName.checked(id))
            .with("snapshot", snapshot)
            .with("agent", agent)
            .with("prompt", prompt)
            .with("commands", words.isEmpty() ? null : List.of(ShellWords.command(words)));
    return Following.toReview(session, session.api().post(name.path() + "/fork", request), 0);
  }
}
