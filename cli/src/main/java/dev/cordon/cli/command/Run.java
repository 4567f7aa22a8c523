package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.platform.task.TaskJson;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    sortOptions = false,
    description = "Start a run, and follow it to review or its end.",
    customSynopsis = {
      "cordon run TASK.yaml [OPTIONS] [-- COMMAND]",
      "       cordon run [--repo REPO] [OPTIONS] [-- COMMAND]"
    })
final class Run implements Action {
  @Mixin TaskOptions options = new TaskOptions();

  @Parameters(
      paramLabel = "TASK.yaml | -- COMMAND",
      description = "A task file, the command that does the work, or both.")
  List<String> words = new ArrayList<>();

  @Spec @Nullable CommandSpec spec;

  @Override
  public int run(Session session) throws IOException {
    List<String> typed =
        Objects.requireNonNull(spec).root().commandLine().getParseResult().originalArgs();
    int afterDashes = typed.contains("--") ? typed.size() - typed.indexOf("--") - 1 : 0;
    int files = Math.max(0, words.size() - afterDashes);
    if (files > 1) {
      throw Problem.badInput("usage", "name one task file; a command goes after --");
    }
    String task =
        TaskJson.write(
            options.task(
                words.stream().limit(files).findFirst(), words.subList(files, words.size())));

    session.startServerIfNone(session.progress());
    Json run = session.api().send("POST", "/v1/runs", task.getBytes(StandardCharsets.UTF_8));
    return Following.toReview(session, run, 0);
  }
}
