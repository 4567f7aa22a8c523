package dev.cordon.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Endpoint;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.completion.Candidate;
import dev.cordon.cli.completion.Completer;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "completion", description = "Print the script that completes commands in a shell.")
final class Completion implements Action {
  private static final List<String> SHELLS = List.of("bash", "zsh", "fish");
  private static final int SECONDS_FOR_RUNS = 2;

  @Parameters(arity = "1..*", paramLabel = "bash|zsh|fish", description = "Which shell.")
  List<String> words = new ArrayList<>();

  /** For the scripts: the words are those typed so far, and the last is to be completed. */
  @Option(names = "--words", hidden = true)
  boolean typed;

  @Override
  public int run(Session session) throws IOException {
    if (typed) {
      complete(session);
    } else {
      printScript(session);
    }
    return 0;
  }

  private void printScript(Session session) throws IOException {
    if (words.size() != 1 || !SHELLS.contains(words.get(0))) {
      throw Problem.badInput("usage", "name one shell: bash, zsh or fish");
    }
    try (InputStream in = Completer.class.getResourceAsStream("cordon." + words.get(0))) {
      String script = new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
      script.lines().forEach(session.screen()::line);
      session.answer(Json.object().with("script", script));
    }
  }

  private void complete(Session session) {
    List<String> before = words.subList(0, words.size() - 1);
    for (Candidate each :
        new Completer(() -> runs(session))
            .complete(
                Commands.forArguments(before).getCommandSpec(), before, words.get(before.size()))) {
      session.screen().line(each.word() + "\t" + each.meaning());
    }
  }

  /** A server that is away, slow or unwilling must neither hold up the prompt nor write on it. */
  private static List<Candidate> runs(Session session) {
    return CompletableFuture.supplyAsync(() -> latestRuns(session), Completion::inBackground)
        .exceptionally(failure -> List.of())
        .completeOnTimeout(List.of(), SECONDS_FOR_RUNS, TimeUnit.SECONDS)
        .join();
  }

  /** The shell puts a word on the command line as it is, so only a valid id is passed on. */
  private static List<Candidate> latestRuns(Session session) {
    return Endpoint.find(session.environment(), session.home()).stream()
        .flatMap(server -> new Api(() -> server).get("/v1/runs?limit=50").list("items").stream())
        .filter(run -> RunId.isValid(run.text("id")))
        .map(run -> new Candidate(run.text("id"), run.text("state")))
        .toList();
  }

  private static void inBackground(Runnable work) {
    Thread thread = new Thread(work, "runs");
    thread.setDaemon(true);
    thread.start();
  }
}
