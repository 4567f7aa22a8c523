package dev.cordon.executor.command;

import dev.cordon.executor.sandbox.CommandListener;
import dev.cordon.executor.sandbox.CommandSpec;
import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.Protection;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.platform.document.Durations;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.run.Run;
import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandStarted;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.OutputStreamName;
import dev.cordon.schemas.avro.OutputSummary;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;

/** One command in its sandbox: turns what the sandbox says of it into events and output. */
final class Execution implements CommandListener {
  private final Run run;
  private final String command;
  private final OutputRecorder recorder;
  private final Proposer log;
  private final CompletableFuture<Integer> pid = new CompletableFuture<>();
  private boolean over;

  Execution(Run run, String command, OutputRecorder recorder, Proposer log) {
    this.run = run;
    this.command = command;
    this.recorder = recorder;
    this.log = log;
  }

  void run(Sandbox sandbox, CommandSpec spec) throws InterruptedException {
    long began = System.nanoTime();
    CompletableFuture<Outcome> outcome = sandbox.start(spec, this).outcome();
    CompletableFuture<Long> endedAt = outcome.thenApply(unused -> System.nanoTime());
    await(CompletableFuture.anyOf(pid, outcome));
    if (pid.isDone()) {
      Insist.on(() -> log.propose(run, new CommandStarted(command, run.sandboxes(), pid.join())));
    }
    CommandEnded.Builder ended = describe(await(outcome), spec).setCommand(command);
    if (pid.isDone()) {
      ended
          .setDurationMs(TimeUnit.NANOSECONDS.toMillis(await(endedAt) - began))
          .setOutput(finish());
    }
    Insist.on(() -> log.propose(run, ended.build()));
  }

  @Override
  public void started(int processId) {
    pid.complete(processId);
  }

  @Override
  public synchronized void output(CommandListener.Stream stream, byte[] bytes) {
    try {
      if (!over) {
        recorder.write(
            stream == CommandListener.Stream.STDOUT
                ? OutputStreamName.stdout
                : OutputStreamName.stderr,
            bytes);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while recording output", e);
    }
  }

  private synchronized OutputSummary finish() throws InterruptedException {
    over = true;
    return recorder.finish();
  }

  private static CommandEnded.Builder describe(Outcome outcome, CommandSpec spec) {
    CommandEnded.Builder ended = CommandEnded.newBuilder();
    if (outcome instanceof Outcome.Exited exited) {
      return ended.setState(CommandState.exited).setExitCode(exited.code());
    }
    if (outcome instanceof Outcome.TimedOut) {
      return ended
          .setState(CommandState.timed_out)
          .setReason("it ran for longer than " + Durations.format(spec.timeout()));
    }
    if (outcome instanceof Outcome.OverLimit limit) {
      return ended
          .setState(
              limit.limit() == Protection.MEMORY ? CommandState.out_of_memory : CommandState.killed)
          .setReason(limit.reason());
    }
    if (outcome instanceof Outcome.Killed killed) {
      return ended.setState(CommandState.killed).setReason(killed.reason());
    }
    if (outcome instanceof Outcome.NotStarted refused) {
      return ended.setState(CommandState.not_started).setReason(refused.reason());
    }
    return ended.setState(CommandState.lost).setReason(((Outcome.Lost) outcome).reason());
  }

  private static <T> T await(CompletableFuture<T> future) throws InterruptedException {
    try {
      return future.get();
    } catch (ExecutionException e) {
      throw new IllegalStateException("an outcome never completes exceptionally", e);
    }
  }
}
