package dev.cordon.gateway.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.gateway.intake.CommandControl;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.door.LongPolls;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.OutputChunk;
import dev.cordon.schemas.avro.OutputStreamName;
import dev.cordon.schemas.avro.OutputSummary;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;

/** One reader's place in a command, which it gets as the events of a process. */
final class ProcessFeed {
  private static final Duration KEEP_ALIVE = Duration.ofSeconds(10);

  private final Runs runs;
  private final Outputs outputs;
  private final RunId run;
  private final String id;
  private final Envelopes.Writer out;
  private final WholeCharacters stdout = new WholeCharacters();
  private final WholeCharacters stderr = new WholeCharacters();
  private boolean announced;
  private boolean isTerminal;
  private int nextChunk;

  ProcessFeed(Runs runs, Outputs outputs, RunId run, String id, Envelopes.Writer out) {
    this.runs = runs;
    this.outputs = outputs;
    this.run = run;
    this.id = id;
    this.out = out;
  }

  /** Passes over what the command has written so far. */
  void skip() throws IOException {
    nextChunk = outputs.forEach(run, id, 0, chunk -> {});
  }

  /** Passes on its start and its output, and says whether it ended before the time was up. */
  boolean follow(LongPolls polls, Optional<Duration> timeout)
      throws IOException, InterruptedException {
    long began = System.nanoTime();
    while (true) {
      Duration left =
          timeout.map(it -> it.minusNanos(System.nanoTime() - began)).orElse(KEEP_ALIVE);
      boolean isLast = left.compareTo(KEEP_ALIVE) < 0;
      if (polls.awaitSignal(run, isLast ? left : KEEP_ALIVE, this::advance).isPresent()) {
        return true;
      }
      if (polls.haveEnded()) {
        throw Problem.unavailable(
            "this gateway is stopping; commands.connect finds the command again");
      }
      if (isLast) {
        return false;
      }
      if (announced) { // The SDKs take nothing else before the start.
        send("keepalive", Map.of());
      }
    }
  }

  /** Adds words of Cordon's own to the command's standard error. */
  void note(String words) throws IOException {
    data("stderr", words.getBytes(UTF_8));
  }

  void end() throws IOException {
    data("stdout", stdout.rest());
    data("stderr", stderr.rest());
    send("end", Endings.of(runs.find(run).orElseThrow(), command()));
    out.end();
  }

  Command command() throws IOException {
    return CommandControl.find(runs.find(run).orElseThrow(), id);
  }

  private Optional<Command> advance() throws IOException, InterruptedException {
    Command command = command();
    Optional<Integer> pid = Processes.pidOf(command);
    if (!announced && pid.isPresent()) {
      announced = true;
      isTerminal = command.request().getTerminal().isPresent();
      send("start", Map.of("pid", pid.get()));
    }
    if (announced) {
      for (OutputSummary part : command.outputs()) {
        outputs.awaitWhole(run, id, part);
      }
      nextChunk = outputs.forEach(run, id, nextChunk, this::pass);
    }
    return Optional.of(command).filter(it -> !it.isOpen());
  }

  private void pass(OutputChunk chunk) throws IOException {
    if (chunk.getSkipped() > 0) {
      note(
          "cordon: %d bytes of %s are left out, past the policy's limits.output\n"
              .formatted(chunk.getSkipped(), chunk.getStream()));
    }
    byte[] bytes = AvroBytes.of(chunk.getData());
    if (chunk.getStream() == OutputStreamName.stderr) {
      data("stderr", stderr.next(bytes));
    } else {
      data("stdout", isTerminal ? bytes : stdout.next(bytes));
    }
  }

  private void data(String stream, byte[] bytes) throws IOException {
    if (bytes.length > 0) {
      send("data", Map.of(isTerminal ? "pty" : stream, Base64.getEncoder().encodeToString(bytes)));
    }
  }

  private void send(String kind, Map<String, ?> event) throws IOException {
    out.send(Map.of("event", Map.of(kind, event)));
  }
}
