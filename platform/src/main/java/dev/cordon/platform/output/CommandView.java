package dev.cordon.platform.output;

import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandStarted;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.OutputSummary;
import dev.cordon.schemas.run.Command;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A command as the API and the bundle's command log give it. */
public record CommandView(
    String id,
    int seq,
    CommandKind kind,
    int round,
    String command,
    String cwd,
    CommandState state,
    Optional<Decision> decision,
    Optional<String> rule,
    Optional<String> reason,
    Optional<String> approval,
    Optional<Integer> exitCode,
    Optional<Integer> pid,
    Optional<Instant> startedAt,
    Optional<Long> durationMs,
    String stdout,
    String stderr,
    long stdoutBytes,
    long stderrBytes,
    boolean truncated,
    boolean background,
    boolean alive) {

  public static CommandView of(Command command, OutputText text) {
    List<OutputSummary> parts = command.outputs();
    return new CommandView(
        command.id(),
        command.seq(),
        command.request().getKind(),
        command.round(),
        command.request().getText(),
        command.request().getCwd(),
        command.state(),
        command.action().decision().map(ActionDecided::getDecision),
        command.action().decision().map(ActionDecided::getRule),
        command.reason(),
        command.action().approval(),
        command.exitCode(),
        command.start().map(CommandStarted::getPid),
        command.startedAt(),
        command.end().flatMap(CommandEnded::getDurationMs),
        text.stdout(),
        text.stderr(),
        Math.max(text.stdoutBytes(), parts.stream().mapToLong(OutputSummary::getStdoutBytes).sum()),
        Math.max(text.stderrBytes(), parts.stream().mapToLong(OutputSummary::getStderrBytes).sum()),
        parts.stream().anyMatch(OutputSummary::getTruncated),
        command.request().getBackground(),
        command.hasProcesses());
  }
}
