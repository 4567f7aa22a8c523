package dev.cordon.platform.output;

import dev.cordon.platform.run.Approval;
import dev.cordon.platform.run.Command;
import dev.cordon.platform.run.Run;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandStarted;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.OutputSummary;
import java.time.Instant;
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
    boolean truncated) {

  public static CommandView of(Run run, Command command, OutputText text) {
    Optional<OutputSummary> output = command.output();
    return new CommandView(
        command.id(),
        command.seq(),
        command.request().getKind(),
        command.round(),
        command.request().getText(),
        command.request().getCwd(),
        command.state(),
        command.decision().map(ActionDecided::getDecision),
        command.decision().map(ActionDecided::getRule),
        command.reason(),
        run.approvals().find(Approval.idOfAction(run.id(), command.id())).map(Approval::id),
        command.exitCode(),
        command.start().map(CommandStarted::getPid),
        command.startedAt(),
        command.end().flatMap(CommandEnded::getDurationMs),
        text.stdout(),
        text.stderr(),
        output.map(OutputSummary::getStdoutBytes).orElse(text.stdoutBytes()),
        output.map(OutputSummary::getStderrBytes).orElse(text.stderrBytes()),
        output.map(OutputSummary::getTruncated).orElse(false));
  }
}
