package dev.cordon.cli.init;

import dev.cordon.cli.client.Json;
import dev.cordon.schemas.JsonSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The text of a policy and a task for a survey. Whatever the repository holds, nothing runs freely
 * under this policy that does not under the default one.
 *
 * @param name what the policy is to be stored as
 * @param repo the repository, as seen from the task's file
 * @param home the folder of these files, if it is in the checkout
 */
public record Drafts(Survey survey, String name, String repo, Optional<String> home) {
  private static final Pattern PLAIN =
      Pattern.compile(
          "(?!(?i:null|true|false|yes|no|on|off|\\.inf|\\.nan|\\.\\d.*)$)[A-Za-z./][\\w ./&=~'-]*+(?<! )");

  public String policy() {
    Lines yaml = new Lines(JsonSchema.policy);
    yaml.add(
        "# Cordon never reads a policy from a repository. This one holds once an admin stores it:");
    yaml.add("#   cordon policy put " + name + " policy.yaml", "version: 1", "", "workspace:");
    yaml.add("  checkpoints: true");
    yaml.list(
        "  ",
        "readonly_paths",
        "A change to these files is refused, so no run loosens the next.",
        home.stream().toList());
    yaml.list(
        "  ",
        "hidden_paths",
        "These look like secrets. Remove any that the checks need.",
        survey.hidden());
    yaml.list(
        "  ",
        "scratch_paths",
        "The commands fill these, and git does not ignore them.",
        survey.scratch());
    yaml.add(
        "", "commands:", "  # The sandbox is the boundary, so only what reaches further asks.");
    yaml.add("  default: auto_allow", "  require_approval:", "    - git push");
    Stream.of("new-dependencies", "publishing", "deployment", "migrations")
        .forEach(preset -> yaml.add("    - preset:" + preset));
    yaml.add("  deny:", "    - preset:destructive", "    - preset:remote-scripts", "", "network:");
    boolean asks = survey.projects().stream().anyMatch(project -> project.needsOtherHosts);
    yaml.add("  default: " + (asks ? "require_approval" : "deny"));
    List<String> presets = all(it -> it.preset.map("preset:"::concat).stream().toList());
    yaml.list(
        "  ", "allow", "Downloads from the registries that the node is set up to use.", presets);
    yaml.add("", "packages:", "  lockfile: require_approval");
    yaml.section(
        "artifacts",
        "capture",
        "The reviewer sees what these test reports say.",
        all(it -> it.reports));
    List<String> makefiles = all(it -> it.tool().equals("make") ? List.of(it.sign()) : List.of());
    if (!all(it -> it.tests).isEmpty() || !makefiles.isEmpty()) {
      yaml.add("", "review:");
    }
    yaml.list(
        "  ", "required_checks", "A change is blocked unless these pass.", all(it -> it.tests));
    yaml.list("  ", "sensitive_paths", "It says what the checks do.", makefiles);
    return yaml.text();
  }

  public String task() {
    Lines yaml = new Lines(JsonSchema.task);
    yaml.add(
        "# As it stands, this runs the checks. Give it work with --agent and --prompt, or -- COMMAND.",
        "version: 1");
    yaml.add(
        "repo: " + scalar(repo) + "  # For a team's server, its URL.", "policy: " + scalar(name));
    yaml.add("env:", "  CI: \"true\"  # So that no tool watches for changes or asks a question.");
    yaml.add("  NO_COLOR: \"1\"  # A reviewer would see the colours' codes as text.");
    all(it -> it.variables).forEach(variable -> yaml.add("  " + variable));
    yaml.list("", "path", "", all(it -> it.programFolders));
    yaml.list("", "setup", "", all(it -> it.setup));
    List<String> checks =
        Stream.concat(all(it -> it.tests).stream(), all(it -> it.linters).stream()).toList();
    if (checks.isEmpty()) {
      yaml.list(
          "",
          "checks",
          "No test was found. Put yours in the place of this one.",
          List.of("git diff --check"));
    }
    yaml.list("", "checks", "", checks);
    return yaml.text();
  }

  private List<String> all(Function<Project, List<String>> part) {
    return survey.projects().stream().map(part).flatMap(List::stream).distinct().toList();
  }

  private static String scalar(String text) {
    return PLAIN.matcher(text).matches() || text.matches("preset:[a-z]+")
        ? text
        : Json.of(text).toString();
  }

  /** A file's lines. The first tells editors where its schema is. */
  private static final class Lines {
    private final List<String> lines = new ArrayList<>();

    Lines(JsonSchema schema) {
      add("# yaml-language-server: $schema=./" + schema.fileName());
    }

    void add(String... more) {
      lines.addAll(List.of(more));
    }

    void section(String name, String key, String comment, List<String> items) {
      if (!items.isEmpty()) {
        add("", name + ":");
        list("  ", key, comment, items);
      }
    }

    void list(String indent, String key, String comment, List<String> items) {
      if (items.isEmpty()) {
        return;
      }
      if (!comment.isEmpty()) {
        add(indent + "# " + comment);
      }
      add(indent + key + ":");
      items.forEach(item -> add(indent + "  - " + scalar(item)));
    }

    String text() {
      return String.join("\n", lines) + "\n";
    }
  }
}
