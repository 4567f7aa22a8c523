package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.CommandSignalled;
import dev.cordon.schemas.avro.CommandStarted;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.RemnantsEnded;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.ServiceReady;
import dev.cordon.schemas.avro.SignalName;
import java.util.Optional;
import java.util.Set;
import org.pcollections.TreePVector;

/** The transitions of a command: requested, cleared, started, signalled, ended. */
final class CommandSteps {
  /** The ends that a node reports, for a command that was cleared to run. */
  private static final Set<CommandState> ENDS_ON_A_NODE =
      Set.of(
          CommandState.exited,
          CommandState.timed_out,
          CommandState.out_of_memory,
          CommandState.killed,
          CommandState.not_started,
          CommandState.lost);

  private CommandSteps() {}

  static void requested(Run run, CommandRequested body, RunEvent event) {
    Fold.requireLive(run);
    Fold.requireThisRound(run, event);
    Refusal.unless(run.admission != null, "the run has no policy yet");
    Refusal.unless(run.actions.find(body.getCommand()).isEmpty(), "the command's id is taken");
    if (Writer.isNode(event.getBy())) {
      AgentSteps.requireCall(run, body);
    } else if (run.hasEnded()) {
      Refusal.unless(
          RunId.isValid(body.getCommand()) && body.getKind() == CommandKind.command,
          "the task's steps are over");
    } else if (RunId.isValid(body.getCommand())) {
      Refusal.unless(!run.keeping().isPausing(), "the run is paused; resume it first");
      Refusal.unless(run.isExternal(), "only a run with an external agent takes commands");
      Refusal.unless(!run.round.finishRequested, "the run has been told to finish");
      Refusal.unless(body.getKind() == CommandKind.command, "set-up and checks are the task's");
    } else {
      Script.Step step = new Script.Step(body.getCommand(), body.getKind(), body.getText());
      Refusal.unless(Script.next(run).equals(step), "it is not the task's next step");
    }
    Action action =
        Action.requested(body.getCommand(), body, Optional.of(body.getCommand()), event.getAt());
    run.actions = run.actions.with(action.id(), action);
    put(run, new Command(event, run.events() + 1, action));
  }

  /** A command whose action is refused ends in the same way. */
  static void follow(Run run, Action action) {
    Command command = copyOf(run, action.id());
    command.action = action;
    command.reason = action.reason().orElse(null);
    command.state =
        switch (action.state()) {
          case undecided, held, cleared -> CommandState.pending;
          case denied -> CommandState.denied;
          case rejected -> CommandState.rejected;
          case unanswered -> CommandState.unanswered;
          case dropped -> CommandState.not_started;
        };
    put(run, command);
  }

  static void started(Run run, CommandStarted body, RunEvent event) {
    Command command = copyOf(run, body.getCommand());
    Refusal.unless(command.awaitsStart(), "the command is not cleared to start");
    Refusal.unless(
        run.sandbox != null && run.sandbox.getSandbox() == body.getSandbox(),
        "that sandbox is not the live one");
    command.state = CommandState.running;
    command.start = body;
    command.startedAt = event.getAt();
    put(run, command);
  }

  static void serviceReady(Run run, ServiceReady body, RunEvent event) {
    Command command = copyOf(run, body.getCommand());
    Refusal.unless(
        command.request().getKind() == CommandKind.service && command.start != null,
        "no such service has started");
    command.ready = true;
    put(run, command);
    run.hasRun |= Script.servicesAreReady(run);
  }

  /** A command that still waits for its decision is simply dropped. */
  static void signalled(Run run, CommandSignalled body, RunEvent event) {
    Command command = copyOf(run, body.getCommand());
    if (command.action.isOpen()) {
      Refusal.unless(body.getSignal() == SignalName.KILL, "the command has not started");
      ActionSteps.drop(
          run, command.action, "killed by " + event.getBy() + " before it started", event);
    } else {
      Refusal.unless(command.hasProcesses(), "the command has no process");
      run.signals = run.signals.plus(event);
    }
  }

  static void ended(Run run, CommandEnded body, RunEvent event) {
    Command command = copyOf(run, body.getCommand());
    Refusal.unless(command.isOpen(), "the command has ended already");
    Refusal.unless(!command.action.isOpen(), "the command was never cleared to run");
    Refusal.unless(ENDS_ON_A_NODE.contains(body.getState()), "that is no end of a process");
    Refusal.unless(
        body.getState() != CommandState.not_started || command.start == null,
        "the command has started");
    Refusal.unless(
        body.getState() != CommandState.exited || body.getExitCode().isPresent(),
        "an exit has a code");
    command.state = body.getState();
    command.end = body;
    command.reason = body.getReason().orElse(null);
    if (body.getLingers() && command.start != null) {
      run.lingering = run.lingering.plus(command.id());
      command.lingers = true;
    }
    put(run, command);
  }

  static void remnantsEnded(Run run, RemnantsEnded body, RunEvent event) {
    Command command = copyOf(run, body.getCommand());
    Refusal.unless(command.lingers, "the command left no process behind");
    command.remnants = body;
    release(run, command);
  }

  /** What is left to say of each command once its sandbox is gone. */
  static void sandboxGone(Run run, String reason, RunEvent cause) {
    boolean noMore = !run.isAtWork();
    for (Action action : run.actions.open()) {
      if (!action.isCommand() || noMore || isOfOneSandbox(action)) {
        ActionSteps.drop(run, action, "the sandbox ended first", cause);
      }
    }
    for (Command command : run.commands.open()) {
      if (command.state == CommandState.running) {
        settle(run, command, CommandState.lost, reason);
      } else if (noMore || isOfOneSandbox(command.action)) {
        settle(run, command, CommandState.not_started, "the sandbox ended first");
      }
    }
    run.lingering.forEach(id -> release(run, copyOf(run, id)));
    run.signals = TreePVector.empty();
  }

  /** Ends a command for a cause outside it. */
  static void settle(Run run, Command open, CommandState state, String reason) {
    Command command = open.copy();
    command.state = state;
    command.reason = reason;
    put(run, command);
  }

  private static boolean isOfOneSandbox(Action action) {
    return action.subject() instanceof CommandRequested request
        && (request.getKind() == CommandKind.service || request.getKind() == CommandKind.agent);
  }

  private static void release(Run run, Command command) {
    command.lingers = false;
    run.lingering = run.lingering.minus(command.id());
    put(run, command);
  }

  private static void put(Run run, Command command) {
    command.changedAt(run.events() + 1);
    run.commands = run.commands.with(command.id(), command);
  }

  private static Command copyOf(Run run, String id) {
    return run.commands.find(id).orElseThrow(() -> new Refusal("there is no such command")).copy();
  }
}
