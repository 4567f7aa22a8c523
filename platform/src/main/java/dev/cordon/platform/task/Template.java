package dev.cordon.platform.task;

import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskService;
import dev.cordon.schemas.run.Browsing;
import java.util.Optional;
import java.util.stream.Stream;

/** The built-in templates. Each adds programs of the node to a sandbox, and grants nothing. */
public enum Template {
  base,
  codex,
  claude,
  browser;

  /** Where a template's CLI is in the sandbox. */
  public static final String CLI_FOLDER = "/.cordon/cli";

  public static Optional<Template> of(Task task) {
    return task.getTemplate().map(Template::valueOf);
  }

  public static String[] names() {
    return Stream.of(values()).map(Template::name).toArray(String[]::new);
  }

  /** Writes into a task what its template needs. Doing so again changes nothing. */
  Task addTo(Task task) {
    Task.Builder whole = Task.newBuilder(task);
    if (hasCli()) {
      whole.setPath(
          Stream.concat(task.getPath().stream(), Stream.of(CLI_FOLDER + "/bin"))
              .distinct()
              .toList());
    }
    if (this == browser
        && task.getServices().stream().noneMatch(service -> service.getName().equals(name()))) {
      TaskService service = new TaskService(name(), Browsing.COMMAND, Browsing.PORT, null);
      whole.setServices(Stream.concat(Stream.of(service), task.getServices().stream()).toList());
    }
    return whole.build();
  }

  /** Whether it has an agent's CLI, for commands to start. */
  public boolean hasCli() {
    return this == codex || this == claude;
  }
}
