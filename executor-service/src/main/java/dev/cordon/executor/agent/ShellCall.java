package dev.cordon.executor.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.command.Attendant;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.OutputChunk;
import dev.cordon.schemas.avro.OutputStreamName;
import dev.cordon.schemas.run.Command;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * One shell call, from its hook to its exit. Once it is cleared the hook gets a ticket, and the
 * command starts only when the CLI's shell brings that back, so its output has somewhere to go.
 */
final class ShellCall implements Attendant {
  private static final Duration TIME_TO_CALL = Duration.ofSeconds(30);

  private final String id;
  private final String ticket = "cordon-call-" + UUID.randomUUID();
  private final CompletableFuture<Optional<RelayLine>> shell = new CompletableFuture<>();

  ShellCall(String id) {
    this.id = id;
  }

  String id() {
    return id;
  }

  String ticket() {
    return ticket;
  }

  /** Says whether this shell is the one: a ticket is good once. */
  boolean attach(RelayLine line) {
    return shell.complete(Optional.of(line));
  }

  /** No shell will come. */
  void abandon() {
    shell.complete(Optional.empty());
  }

  boolean isWaiting() {
    return !shell.isDone();
  }

  /** Says whether the shell came in time. */
  boolean awaitShell() {
    return shell
        .completeOnTimeout(Optional.empty(), TIME_TO_CALL.toSeconds(), TimeUnit.SECONDS)
        .join()
        .isPresent();
  }

  @Override
  public void kept(OutputChunk chunk) {
    shell
        .join()
        .ifPresent(
            line -> {
              boolean errors = chunk.getStream() == OutputStreamName.stderr;
              if (chunk.getSkipped() > 0) {
                line.print(
                    errors,
                    ("\n[cordon: " + chunk.getSkipped() + " bytes left out]\n").getBytes(UTF_8));
              }
              line.print(errors, AvroBytes.of(chunk.getData()));
            });
  }

  /** For the model: why a command did not run or did not exit, and what to do about it. */
  static String explain(Command command) {
    String reason = command.reason().orElse("");
    String rule = command.action().decision().map(it -> " (rule: " + it.getRule() + ")").orElse("");
    return switch (command.state()) {
      case denied ->
          "Cordon's policy denied this command"
              + rule
              + ". "
              + reason
              + " Nothing of it ran. Do not try to get around the rule: go on without the denied part, or say in your account what is left undone.";
      case rejected ->
          "This command needed approval"
              + rule
              + ", and was "
              + reason
              + ". Nothing of it ran. Do not ask again: take another way, or say in your account what is left undone.";
      case unanswered ->
          "This command needed approval"
              + rule
              + ", and "
              + reason
              + ". It was not rejected, but nothing of it ran. Go on without it if you can, and say so in your account.";
      default -> "cordon: " + command.result() + (reason.isEmpty() ? "" : ": " + reason);
    };
  }
}
