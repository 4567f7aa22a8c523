package dev.cordon.cli.init;

import dev.cordon.cli.client.Json;
import dev.cordon.policy.change.ReviewRules;
import dev.cordon.policy.file.Policy;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What {@code cordon init} found, as it is printed. */
public final class Report {
  private Report() {}

  /** A tool is looked for on the user's {@code PATH}, which a local server will have too. */
  public static Json of(Sources sources, Survey survey, Policy policy, String searchPath) {
    List<String> paths = List.copyOf(sources.paths());
    List<Json> sensitive = new ArrayList<>();
    for (ReviewRules.Sensitive rule : policy.changes().review().sensitive()) {
      int files = rule.among(paths).size();
      if (files > 0) {
        sensitive.add(Json.object().with("kind", rule.kind()).with("files", files));
      }
    }
    List<String> notes = new ArrayList<>(survey.notes());
    survey.projects().stream()
        .map(Project::tool)
        .distinct()
        .filter(tool -> !isOn(searchPath, tool))
        .forEach(
            tool ->
                notes.add(tool + " is not on your PATH. The node that runs the task needs it."));
    return Json.object()
        .with("commit", sources.commit().orElse(null))
        .with("files", paths.size())
        .with("projects", survey.projects().stream().map(Report::json).toList())
        .with(
            "readonly_paths",
            policy.changes().readonly().stream().map(it -> it.inProject().orElseThrow()).toList())
        .with("hidden_paths", survey.hidden())
        .with("sensitive", sensitive)
        .with("notes", notes);
  }

  private static Json json(Project project) {
    return Json.object()
        .with("tool", project.tool())
        .with("file", project.sign())
        .with("setup", project.setup)
        .with("tests", project.tests)
        .with("linters", project.linters);
  }

  private static boolean isOn(String searchPath, String tool) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(searchPath)
        .anyMatch(folder -> new File(folder, tool).canExecute());
  }
}
