package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.TaskScreenshots;
import dev.cordon.schemas.avro.TaskService;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The order of a round's work: the services (once in each sandbox), set-up (once in a run), then
 * the task's commands or its agent, then the checks and the screenshots. A step's id holds a dot,
 * which an id from outside cannot.
 */
public final class Script {
  /** What a round needs next. */
  public sealed interface Next permits Step, Screenshot, Waiting, Failed, Done {}

  /** One of the task's own commands. As the next thing, it has not been requested yet. */
  public record Step(String id, CommandKind kind, String text) implements Next {}

  /**
   * One of the task's screenshots is due.
   *
   * @param obstacle the id of a command that it needs, and that did not come to listen
   */
  public record Screenshot(TaskScreenshots server, String path, Optional<String> obstacle)
      implements Next {}

  /** A command or the agent is at work. */
  public record Waiting() implements Next {}

  /** A service, a set-up step or a command of the task did not succeed, so the run must fail. */
  public record Failed(Command command) implements Next {}

  /** The work and the checks are over. */
  public record Done() implements Next {}

  private Script() {}

  public static Next next(Run run) {
    if (run.keeping().pendingTemplate().isPresent() && !run.keeping().buildsTemplate()) {
      return new Waiting();
    }
    Next work = nextWork(run);
    return work instanceof Done || work instanceof Failed || run.sandbox().isEmpty()
        ? work
        : nextService(run).orElse(work);
  }

  /** Whether every service has become ready in the live sandbox. */
  public static boolean servicesAreReady(Run run) {
    return nextService(run).isEmpty();
  }

  /** The service that a step starts, if it is a service's. */
  public static Optional<TaskService> serviceOf(Run run, Step step) {
    return run.task().getServices().stream()
        .filter(service -> stepOf(run, service).equals(step))
        .findFirst()
        .or(() -> TaskShots.serviceOf(run, step));
  }

  private static Optional<Next> nextService(Run run) {
    if (run.keeping().pendingTemplate().isPresent()) {
      return Optional.empty(); // Nothing of the task may run beside a template's set-up.
    }
    for (TaskService service : run.task().getServices()) {
      Step step = stepOf(run, service);
      Command command = run.commands().find(step.id()).orElse(null);
      if (command == null) {
        return Optional.of(step);
      }
      if (!command.ready) {
        return Optional.of(
            command.isOpen() || command.lingers ? new Waiting() : new Failed(command));
      }
    }
    return Optional.empty();
  }

  /** An image is decided as the command that would run it elsewhere. */
  private static Step stepOf(Run run, TaskService service) {
    return new Step(
        "service." + service.getName() + "." + run.sandboxes(),
        CommandKind.service,
        service.getCommand().orElseGet(() -> "docker run " + service.getImage().orElseThrow()));
  }

  private static Next nextWork(Run run) {
    List<Step> work = new ArrayList<>(setup(run));
    work.addAll(steps(CommandKind.command, run.task().getCommands(), run.round().number()));
    for (Step step : work) {
      Optional<Command> command = run.commands().find(step.id());
      if (command.isEmpty()) {
        return step;
      }
      if (!command.get().succeeded()) {
        return command.get().isOpen() ? new Waiting() : new Failed(command.get());
      }
    }
    if (run.commands().open().stream().anyMatch(Command::isForeground)
        || (run.isExternal() && !run.round().finishRequested())) {
      return new Waiting();
    }
    Optional<Next> agent = AgentSteps.next(run);
    if (agent.isPresent()) {
      return agent.get();
    }
    for (Step check : checks(run)) {
      if (run.commands().find(check.id()).isEmpty()) {
        return check;
      }
    }
    return TaskShots.next(run).orElseGet(Done::new);
  }

  /** Whether every set-up step has succeeded. */
  public static boolean isSetUp(Run run) {
    return setup(run).stream()
        .allMatch(step -> run.commands().find(step.id()).filter(Command::succeeded).isPresent());
  }

  /** The checks of this round that have been requested, in the task's order. */
  public static List<Command> checksRun(Run run) {
    return checks(run).stream().flatMap(step -> run.commands().find(step.id()).stream()).toList();
  }

  private static List<Step> checks(Run run) {
    return steps(CommandKind.check, run.task().getChecks(), run.round().number());
  }

  private static List<Step> setup(Run run) {
    return Stream.concat(
            run.keeping().templateSteps().stream(),
            steps(CommandKind.setup, run.task().getSetup(), 1).stream())
        .toList();
  }

  private static List<Step> steps(CommandKind kind, List<String> texts, int round) {
    String suffix = round == 1 ? "" : ".round" + round;
    return IntStream.range(0, texts.size())
        .mapToObj(i -> new Step(kind + "." + (i + 1) + suffix, kind, texts.get(i)))
        .toList();
  }
}
