package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.ScreenshotTaken;
import dev.cordon.schemas.avro.TaskScreenshots;
import dev.cordon.schemas.avro.TaskService;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The last part of a round's work: the screenshots that the task asks for. Nothing here fails a
 * run. If a server or the browser does not start, the screenshot is due all the same, as a problem.
 */
public final class TaskShots {
  private static final String SERVER = "screenshots.";

  /** A service that a screenshot needs. */
  private record Need(Script.Step step, int port) {}

  private TaskShots() {}

  /** Whether a command is one that the task gave to serve its screenshots. */
  public static boolean isServer(Command command) {
    return command.id().startsWith(SERVER);
  }

  /** Nothing once every screenshot of this round is on the log. */
  static Optional<Script.Next> next(Run run) {
    long taken = run.round.screenshots.stream().filter(ScreenshotTaken::getOfTask).count();
    return run.task().getScreenshots().stream()
        .flatMap(server -> server.getPaths().stream().map(path -> Map.entry(server, path)))
        .skip(taken)
        .findFirst()
        .map(page -> toward(run, page.getKey(), page.getValue()));
  }

  /** The service that a step starts, if it is one of these. */
  static Optional<TaskService> serviceOf(Run run, Script.Step step) {
    return run.task().getScreenshots().stream()
        .flatMap(server -> needs(run, server).stream())
        .filter(need -> need.step().equals(step))
        .findFirst()
        .map(need -> new TaskService(step.id(), step.text(), need.port(), null));
  }

  private static Script.Next toward(Run run, TaskScreenshots server, String path) {
    if (run.sandbox == null) {
      return new Script.Waiting();
    }
    for (Need need : needs(run, server)) {
      Command command = run.commands.find(need.step().id()).orElse(null);
      if (command == null) {
        return need.step();
      }
      if (!command.ready) {
        return command.isOpen() || command.lingers
            ? new Script.Waiting()
            : new Script.Screenshot(server, path, Optional.of(command.id()));
      }
    }
    return new Script.Screenshot(server, path, Optional.empty());
  }

  /** A browser that the work has left running will do. */
  private static List<Need> needs(Run run, TaskScreenshots server) {
    List<Need> needs = new ArrayList<>();
    server
        .getCommand()
        .ifPresent(text -> needs.add(need(run, SERVER + server.getPort(), text, server.getPort())));
    Need browser = need(run, "browser", Browsing.COMMAND, Browsing.PORT);
    if (Browsing.current(run)
        .filter(other -> other.hasProcesses() && !other.id().equals(browser.step().id()))
        .isEmpty()) {
      needs.add(browser);
    }
    return needs;
  }

  private static Need need(Run run, String name, String text, int port) {
    return new Need(new Script.Step(name + "." + run.sandboxes, CommandKind.service, text), port);
  }
}
