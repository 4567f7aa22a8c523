package dev.cordon.executor.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cordon.executor.sandbox.Command;
import dev.cordon.executor.sandbox.CommandListener;
import dev.cordon.executor.sandbox.CommandSpec;
import dev.cordon.executor.sandbox.Exec;
import dev.cordon.executor.sandbox.GateAnswer;
import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.schemas.run.SandboxPath;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A command that a test has started, and all that its listener has heard. */
class Run implements CommandListener {
  final List<Exec> execs = new CopyOnWriteArrayList<>();
  final List<SandboxPath> reads = new CopyOnWriteArrayList<>();
  final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
  private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
  private final BlockingQueue<Question> questions = new LinkedBlockingQueue<>();
  Command command;

  record Question(Exec exec, CompletableFuture<GateAnswer> answer) {
    void allow() {
      answer.complete(new GateAnswer.Allow());
    }

    void deny(String reason) {
      answer.complete(new GateAnswer.Deny(reason));
    }
  }

  static CommandSpec.Builder command(String text) {
    return CommandSpec.builder(text, Duration.ofSeconds(60));
  }

  static Run start(Sandbox sandbox, String text) {
    return start(sandbox, command(text));
  }

  static Run start(Sandbox sandbox, CommandSpec.Builder spec) {
    return new Run().in(sandbox, spec);
  }

  /** Runs a command that must succeed, and returns its output. */
  static String output(Sandbox sandbox, String text) {
    Run run = start(sandbox, text);
    assertThat(run.outcome())
        .as("%s: %s%s", text, run.out(), run.err())
        .isEqualTo(new Outcome.Exited(0));
    return run.out();
  }

  /** Runs a command that must exit with an error, and returns what it said. */
  static String error(Sandbox sandbox, String text) {
    Run run = start(sandbox, text);
    assertThat(run.outcome())
        .as(text)
        .isInstanceOf(Outcome.Exited.class)
        .isNotEqualTo(new Outcome.Exited(0));
    return run.err();
  }

  static void until(Callable<Boolean> condition) {
    await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(60))
        .until(condition);
  }

  static <T> T result(CompletableFuture<T> future) {
    return future.orTimeout(90, TimeUnit.SECONDS).join();
  }

  Run in(Sandbox sandbox, CommandSpec.Builder spec) {
    command = sandbox.start(spec.build(), this);
    return this;
  }

  Outcome outcome() {
    return result(command.outcome());
  }

  Outcome finished() {
    return result(command.finished());
  }

  String out() {
    return stdout.toString(UTF_8);
  }

  String err() {
    return stderr.toString(UTF_8);
  }

  Run awaitOutput(String text) {
    until(() -> out().contains(text));
    return this;
  }

  Question question() {
    until(() -> !questions.isEmpty() || command.finished().isDone());
    assertThat(questions).as("questions of a command that said: %s%s", out(), err()).isNotEmpty();
    return questions.remove();
  }

  @Override
  public void output(CommandListener.Stream stream, byte[] bytes) {
    (stream == CommandListener.Stream.STDOUT ? stdout : stderr).writeBytes(bytes);
  }

  @Override
  public CompletableFuture<GateAnswer> ask(Exec exec) {
    Question question = new Question(exec, new CompletableFuture<>());
    questions.add(question);
    return question.answer();
  }

  @Override
  public void executed(List<Exec> batch) {
    execs.addAll(batch);
  }

  @Override
  public void read(List<SandboxPath> files) {
    reads.addAll(files);
  }
}
