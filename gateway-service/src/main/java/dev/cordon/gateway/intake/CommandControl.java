package dev.cordon.gateway.intake;

import dev.cordon.gateway.link.NodeLink;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.CommandSignalled;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.SignalName;
import dev.cordon.schemas.avro.Terminal;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Predicate;

/** Signals, feeds and resizes commands, for every door. */
public record CommandControl(Runs runs, Proposals proposals, NodeLink nodes) {
  private static final Duration START = Duration.ofSeconds(10);

  public static Command find(Run run, String id) {
    return run.commands()
        .find(id)
        .orElseThrow(
            () -> Problem.notFound("run " + run.id() + " has no command " + InputError.quote(id)));
  }

  public void signal(RunId id, String command, SignalName signal, Caller caller)
      throws IOException, InterruptedException {
    Run run = past(id, command, Command::awaitsStart);
    if (proposals.as(caller.name()).propose(run, new CommandSignalled(command, signal))
        instanceof Outcome.Refused refused) {
      throw Problem.conflict(refused.reason());
    }
  }

  public void feed(RunId id, String command, byte[] bytes, boolean close)
      throws IOException, InterruptedException {
    Run run =
        running(id, command, CommandRequested::getStreamsInput, "takes no input once it runs");
    nodes.send(run, "commands/" + command + "/input?close=" + close, bytes);
  }

  public void resize(RunId id, String command, Terminal size)
      throws IOException, InterruptedException {
    Run run = running(id, command, it -> it.getTerminal().isPresent(), "has no terminal");
    String query = "?columns=" + size.getColumns() + "&rows=" + size.getRows();
    nodes.send(run, "commands/" + command + "/terminal" + query, new byte[0]);
  }

  private Run running(
      RunId id, String commandId, Predicate<CommandRequested> able, String otherwise)
      throws IOException, InterruptedException {
    Run run = past(id, commandId, command -> command.state() == CommandState.pending);
    Command command = find(run, commandId);
    if (!able.test(command.request())) {
      throw Problem.conflict("command " + commandId + " " + otherwise);
    }
    if (command.state() != CommandState.running) {
      throw Problem.conflict("command " + commandId + " is " + command.state());
    }
    return run;
  }

  /** The run, after a short wait for a command that is about to start. */
  private Run past(RunId id, String command, Predicate<Command> starting)
      throws IOException, InterruptedException {
    return runs.await(id, START, run -> !starting.test(find(run, command)));
  }
}
