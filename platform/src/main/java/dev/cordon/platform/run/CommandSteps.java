package dev.cordon.platform.run;

import dev.cordon.platform.value.RunId;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.CommandStarted;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.RunEvent;
import java.util.Set;

/** The transitions of a command: requested, decided, perhaps approved, started, ended. */
final class CommandSteps {
  /** The ends that only a command that was cleared to run can have. */
  private static final Set<CommandState> ENDS_OF_A_PROCESS =
      Set.of(
          CommandState.exited,
          CommandState.timed_out,
          CommandState.out_of_memory,
          CommandState.killed,
          CommandState.lost);

  private CommandSteps() {}

  static void requested(Run run, CommandRequested body, RunEvent event) {
    Fold.requireNotEnded(run);
    Fold.requireThisRound(run, event);
    Refusal.unless(run.admission != null, "the run has no policy yet");
    Refusal.unless(run.commands.find(body.getCommand()).isEmpty(), "the command's id is taken");
    if (RunId.isValid(body.getCommand())) {
      Refusal.unless(run.isExternal(), "only a run with an external agent takes commands");
      Refusal.unless(!run.round.finishRequested, "the run has been told to finish");
      Refusal.unless(body.getKind() == CommandKind.command, "set-up and checks are the task's");
    } else {
      Script.Step step = new Script.Step(body.getCommand(), body.getKind(), body.getText());
      Refusal.unless(Script.next(run).equals(step), "it is not the task's next step");
    }
    run.commands = run.commands.with(body.getCommand(), new Command(event, run.events() + 1));
  }

  static void decided(Run run, ActionDecided body, RunEvent event) {
    Command command = copyOf(run, body.getAction());
    Refusal.unless(command.awaitsDecision(), "the action awaits no decision");
    command.decision = body;
    switch (body.getDecision()) {
      case allow -> command.cleared = true;
      case ask -> command.reason = body.getReason();
      case deny, unknown -> {
        command.state = CommandState.denied;
        command.reason = body.getReason();
      }
    }
    run.commands = run.commands.with(command.id(), command);
  }

  static void approved(Run run, Command held) {
    Command command = held.copy();
    command.cleared = true;
    command.reason = null;
    run.commands = run.commands.with(command.id(), command);
  }

  static void started(Run run, CommandStarted body, RunEvent event) {
    Command command = copyOf(run, body.getCommand());
    Refusal.unless(command.awaitsStart(), "the command is not cleared to start");
    Refusal.unless(
        run.sandbox != null && run.sandbox.getSandbox() == body.getSandbox(),
        "that sandbox is not the live one");
    command.state = CommandState.running;
    command.start = body;
    command.startSeq = run.events() + 1;
    command.startedAt = event.getAt();
    run.commands = run.commands.with(command.id(), command);
  }

  static void ended(Run run, CommandEnded body, RunEvent event) {
    Command command = copyOf(run, body.getCommand());
    Refusal.unless(command.isOpen(), "the command has ended already");
    if (body.getState() == CommandState.not_started) {
      // A node knows that it did not start a cleared command; the gateway, an undecided one.
      Refusal.unless(
          Writer.isNode(event.getBy()) ? command.awaitsStart() : command.awaitsDecision(),
          "the command may have started");
    } else {
      Refusal.unless(ENDS_OF_A_PROCESS.contains(body.getState()), "that is no end of a process");
      Refusal.unless(command.cleared, "the command was never cleared to run");
      Refusal.unless(
          body.getState() != CommandState.exited || body.getExitCode().isPresent(),
          "an exit has a code");
    }
    command.state = body.getState();
    command.end = body;
    command.endSeq = run.events() + 1;
    command.reason = body.getReason().orElse(null);
    run.commands = run.commands.with(command.id(), command);
  }

  /** Ends a command for a cause outside it. */
  static void settle(Run run, Command open, CommandState state, String reason) {
    Command command = open.copy();
    command.state = state;
    command.endSeq = run.events() + 1;
    command.reason = reason;
    run.commands = run.commands.with(command.id(), command);
  }

  private static Command copyOf(Run run, String id) {
    return run.commands.find(id).orElseThrow(() -> new Refusal("there is no such command")).copy();
  }
}
