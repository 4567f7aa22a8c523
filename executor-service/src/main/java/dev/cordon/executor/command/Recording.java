package dev.cordon.executor.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.channel.Threads;
import dev.cordon.executor.gate.Verdicts;
import dev.cordon.executor.packages.InstallWatch;
import dev.cordon.executor.sandbox.CommandListener;
import dev.cordon.executor.sandbox.Exec;
import dev.cordon.executor.sandbox.GateAnswer;
import dev.cordon.platform.secret.Masker;
import dev.cordon.platform.secret.Masking;
import dev.cordon.schemas.avro.OutputStreamName;
import dev.cordon.schemas.avro.OutputSummary;
import dev.cordon.schemas.avro.Program;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.SandboxPath;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/**
 * Hears what one command does, and puts it on the record in parts: up to its end, and then for the
 * processes that it left behind. Each part has the whole output limit.
 */
final class Recording implements CommandListener {
  @FunctionalInterface
  private interface Step {
    void run() throws InterruptedException;
  }

  /**
   * How long a stream is quiet before what masking holds of it is shown, where that is harmless.
   */
  private static final Duration LULL = Duration.ofMillis(50);

  /**
   * How long output that follows a chunk is gathered for the next. The gateway copies a run's
   * records one by one, so a chunk for each line would hold up the node's other runs.
   */
  private static final Duration PACE = Duration.ofMillis(40);

  private final Run run;
  private final Command command;
  private final OutputTopic topic;
  private final Verdicts verdicts;
  private final CompletableFuture<Integer> pid = new CompletableFuture<>();
  private final Masker masker;
  private final InstallWatch.Watched installs;
  private final Attendant attendant;
  private final Map<OutputStreamName, Masking> maskings = new TreeMap<>();
  private final Map<OutputStreamName, Future<?>> lulls = new TreeMap<>();
  private OutputRecorder output;
  private TraceRecorder traces;
  private boolean gathering;

  Recording(
      Run run,
      Command command,
      OutputTopic topic,
      Verdicts verdicts,
      Masker masker,
      InstallWatch.Watched installs,
      Attendant attendant) {
    this.masker = masker;
    this.installs = installs;
    this.attendant = attendant;
    this.run = run;
    this.command = command;
    this.topic = topic;
    this.verdicts = verdicts;
    output = newOutput(0);
    traces = newTraces(0);
  }

  Attendant attendant() {
    return attendant;
  }

  /** Completes when the command has started, if it ever does. */
  CompletableFuture<Integer> pid() {
    return pid;
  }

  /** Ends the part so far and sums it up. What comes later is in the next. */
  synchronized OutputSummary cut() throws InterruptedException {
    installs.ended();
    for (Map.Entry<OutputStreamName, Masking> held : maskings.entrySet()) {
      output.write(held.getKey(), held.getValue().last(new byte[0]));
    }
    OutputSummary summary = traces.finish(OutputSummary.newBuilder(output.finish())).build();
    output = newOutput(summary.getChunks());
    traces = newTraces(summary.getTraces());
    return summary;
  }

  @Override
  public void started(int processId) {
    pid.complete(processId);
  }

  @Override
  public void output(CommandListener.Stream stream, byte[] bytes) {
    OutputStreamName name =
        stream == CommandListener.Stream.STDOUT ? OutputStreamName.stdout : OutputStreamName.stderr;
    record(
        () -> {
          Masking masking = maskings.computeIfAbsent(name, unused -> masker.begin());
          output.write(name, masking.next(bytes));
          Optional.ofNullable(lulls.remove(name)).ifPresent(lull -> lull.cancel(false));
          if (masking.isHolding()) {
            lulls.put(
                name, Threads.after(LULL, () -> record(() -> output.write(name, masking.lull()))));
          }
        });
  }

  /** Adds a line of Cordon's own to the command's standard error. */
  void tell(String line) {
    record(() -> output.write(OutputStreamName.stderr, line.getBytes(UTF_8)));
  }

  @Override
  public void executed(List<Exec> execs) {
    record(
        () -> {
          for (Exec exec : execs) {
            traces.started(programOf(exec, masker));
            installs.executed(exec);
          }
        });
  }

  @Override
  public void read(List<SandboxPath> files) {
    record(
        () -> {
          for (SandboxPath file : files) {
            traces.read(masker.mask(file.value()));
          }
        });
  }

  @Override
  public CompletableFuture<GateAnswer> ask(Exec exec) {
    return answerOf(verdicts.ask(run, Optional.of(command.id()), programOf(exec, masker)));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The second stage only passes a cancellation back.
  static CompletableFuture<GateAnswer> answerOf(CompletableFuture<Verdicts.Verdict> verdict) {
    CompletableFuture<GateAnswer> answer =
        verdict.thenApply(
            it -> it.cleared() ? new GateAnswer.Allow() : new GateAnswer.Deny(it.reason()));
    answer.whenComplete((unused, failure) -> verdict.cancel(false));
    return answer;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // What the timer leaves, the next cut sends.
  private synchronized void record(Step step) {
    try {
      step.run();
      if (!gathering && output.hasGathered()) {
        output.flush();
        gathering = true;
        Threads.after(PACE, () -> record(() -> gathering = false));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while recording", e);
    }
  }

  private OutputRecorder newOutput(int firstSequence) {
    long limit = run.terms().getLimits().getOutputBytes();
    return new OutputRecorder(
        command.id(),
        firstSequence,
        limit,
        chunk -> {
          topic.send(run, chunk);
          attendant.kept(chunk);
        });
  }

  private TraceRecorder newTraces(int firstSequence) {
    return new TraceRecorder(command.id(), firstSequence, trace -> topic.send(run, trace));
  }

  static Program programOf(Exec exec, Masker masker) {
    return new Program(
        exec.pid(),
        exec.parent(),
        masker.mask(exec.path()),
        masker.mask(exec.file()),
        masker.mask(exec.cwd()),
        masker.mask(exec.arguments(), exec.truncated()),
        exec.truncated());
  }
}
