package dev.cordon.review.page.run;

import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.output.OutputText;
import dev.cordon.review.page.text.Paged;
import dev.cordon.review.page.text.Query;
import dev.cordon.review.page.text.Window;
import dev.cordon.schemas.avro.Program;
import dev.cordon.schemas.avro.WrittenPath;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Snapshot;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One command, with the end of its output and what it set off.
 *
 * @param programs the first programs that it started
 * @param actions the first of its actions that were not simply allowed
 * @param written the first paths of the checkpoints that it has a part in
 */
public record CommandPage(
    Run run,
    Command command,
    OutputText output,
    Paged<Program> programs,
    List<Action> actions,
    List<WrittenPath> written) {
  /** How much of each stream's end is shown. */
  public static final int SHOWN_BYTES = 64 * 1024;

  private static final int LISTED = 100;

  public static CommandPage of(Run run, Command command, Outputs outputs, Query query)
      throws IOException {
    Window<Program> programs = new Window<>(query.page(), LISTED);
    outputs.forEachTrace(
        run.id(), command.id(), trace -> trace.getPrograms().forEach(programs::add));
    return new CommandPage(
        run,
        command,
        OutputText.read(outputs, run.id(), command.id(), SHOWN_BYTES),
        programs.page(),
        run.actions().all().stream()
            .filter(it -> !it.isCommand() && it.command().equals(Optional.of(command.id())))
            .filter(it -> it.state() != Action.State.cleared || it.wasApproved())
            .limit(LISTED)
            .toList(),
        run.keeping().snapshots().stream()
            .map(Snapshot::taken)
            .filter(snapshot -> snapshot.getCommands().contains(command.id()))
            .flatMap(snapshot -> snapshot.getPaths().stream())
            .limit(LISTED)
            .toList());
  }

  /** Whether more output can come. It travels apart from events, and may be behind them. */
  public boolean isGrowing(Instant now) {
    long counted =
        command.outputs().stream().mapToLong(it -> it.getStdoutBytes() + it.getStderrBytes()).sum();
    return command.isOpen()
        || command.hasProcesses()
        || (output.stdoutBytes() + output.stderrBytes() < counted
            && now.isBefore(run.updatedAt().plusSeconds(60)));
  }
}
