package dev.cordon.review.tracker;

import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.task.TaskReader;
import dev.cordon.review.forge.Projects;
import dev.cordon.review.webhook.Dialect;
import dev.cordon.review.webhook.Heard.Ask;
import dev.cordon.schemas.avro.InlinePolicy;
import dev.cordon.schemas.avro.Task;
import java.util.List;
import java.util.Optional;

/** A label or a command, and the task that it starts. */
record Route(
    Optional<String> label,
    Optional<Keyword> command,
    Projects projects,
    Allowed allowed,
    Value template) {
  private static final List<String> FILLED_IN = List.of("id", "source", "follows", "requested_by");

  static Route read(Dialect dialect, Allowed usual, Value value) {
    Mapping entry = value.mapping("label", "comment", "projects", "allow", "task");
    if (entry.get("label").isEmpty() && entry.get("comment").isEmpty()) {
      throw value.error("a route needs a 'label' or a 'comment'");
    }
    Value template = entry.require("task");
    for (String key : FILLED_IN) {
      if (template.entries().containsKey(key)) {
        throw template.error("Cordon sets the '" + key + "' of a route's task; remove it");
      }
    }
    if (dialect == Dialect.jira && !sets(template, "repo")) {
      throw template.error("the task of a Jira route needs a 'repo'");
    }
    Route route =
        new Route(
            entry.get("label").map(Value::text),
            entry.get("comment").map(Keyword::read),
            entry.get("projects").map(Projects::read).orElse(Projects.ALL),
            entry.get("allow").map(it -> Allowed.read(dialect, it)).orElse(usual),
            template);
    Task trial = route.task(Optional.of("https://forge.invalid/any/project.git"));
    if (trial.getPolicy().filter(InlinePolicy.class::isInstance).isPresent()) {
      throw template.error("a route's 'policy' is a name; store it with `cordon policy put`");
    }
    return route;
  }

  boolean takes(Ask ask) {
    return projects.include(ask.place().project())
        && (label.filter(it -> ask.labels().stream().anyMatch(it::equalsIgnoreCase)).isPresent()
            || command.filter(it -> it.starts(ask.comment())).isPresent());
  }

  /** Nothing in it comes from the issue but, where the route names none, the repository. */
  Task task(Optional<String> issuesRepo) {
    Value task = sets(template, "deliver") ? template : template.with("deliver", "pull_request");
    task = sets(task, "repo") ? task : task.with("repo", issuesRepo.orElseThrow());
    // An agent's task is valid only with a prompt, which the issue gives later.
    return sets(task, "prompt") || !sets(task, "agent")
        ? TaskReader.read(task)
        : Task.newBuilder(TaskReader.read(task.with("prompt", "The issue.")))
            .setPrompt(null)
            .build();
  }

  private static boolean sets(Value task, String key) {
    return Optional.ofNullable(task.entries().get(key)).filter(it -> !it.isNull()).isPresent();
  }
}
