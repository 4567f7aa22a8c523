package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.terminal.Host;
import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.task.GitNames;
import dev.cordon.platform.task.TaskJson;
import dev.cordon.platform.task.TaskReader;
import dev.cordon.platform.value.ShellWords;
import dev.cordon.schemas.avro.Task;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A task from a file, from options, or from a file with options laid over it. */
final class TaskOptions {
  @Option(names = "--repo", paramLabel = "REPO", description = "A repository's URL or path.")
  @Nullable String repo;

  @Option(names = "--ref", paramLabel = "REF", description = "A branch, tag or commit.")
  @Nullable String ref;

  @Option(names = "--uncommitted", description = "Bring a local repository's uncommitted files.")
  boolean uncommitted;

  @Option(names = "--policy", paramLabel = "NAME|FILE", description = "A stored policy, or a file.")
  @Nullable String policy;

  @Option(
      names = "--agent",
      paramLabel = "NAME",
      description = "Who does the work: claude, codex, a profile, or external.")
  @Nullable String agent;

  @Option(names = "--prompt", paramLabel = "TEXT", description = "What is to be done, in words.")
  @Nullable String prompt;

  @Option(names = "--setup", paramLabel = "COMMAND", description = "Runs first. May be repeated.")
  List<String> setup = new ArrayList<>();

  @Option(
      names = "--check",
      paramLabel = "COMMAND",
      description = "Tests the work. May be repeated.")
  List<String> checks = new ArrayList<>();

  @Option(
      names = "--deliver",
      paramLabel = "patch|branch|pull_request",
      description = "How an approved change leaves.")
  @Nullable String deliver;

  @Option(
      names = "--image",
      paramLabel = "IMAGE",
      description = "The sandbox's image, where the policy's runtime takes one.")
  @Nullable String image;

  @Option(names = "--id", paramLabel = "ID", description = "The run's id.")
  @Nullable String id;

  /** The task, checked as the server will check it. */
  Task task(Optional<String> file, List<String> command) {
    Json task = file.map(TaskOptions::fromFile).orElse(Json.object());
    task = set(task, "repo", repo == null ? null : located(repo, Path.of("")));
    task = set(task, "ref", ref);
    task = set(task, "uncommitted", uncommitted ? "true" : null);
    task = set(task, "policy", policy == null ? null : policy(policy));
    task = set(task, "agent", agent);
    task = set(task, "prompt", prompt);
    task = set(task, "setup", setup.isEmpty() ? null : setup);
    task = set(task, "commands", command.isEmpty() ? null : List.of(ShellWords.command(command)));
    task = set(task, "checks", checks.isEmpty() ? null : checks);
    task = set(task, "deliver", deliver);
    task = set(task, "image", image);
    task = set(task, "id", id == null && !task.has("id") ? RunName.fresh() : id);
    if (!task.has("commands") && !task.has("agent") && !task.has("checks")) {
      throw Problem.badInput(
          "usage",
          "there is nothing to run; name a task file, give --agent, or put a command after --");
    }
    try {
      return TaskReader.read(Document.parse("options", task.toString()));
    } catch (InputError e) {
      throw Problem.badInput("bad_input", e.problem());
    }
  }

  private static Json fromFile(String name) {
    Task task = TaskReader.read(Document.parse(name, UserFiles.document(name)));
    Json json = Json.parse(TaskJson.write(task).getBytes(StandardCharsets.UTF_8));
    Path base = Path.of(name).resolveSibling("");
    List<Json> references =
        json.list("references").stream()
            .map(each -> each.with("repo", located(each.text("repo"), base)))
            .toList();
    return set(json, "repo", task.getRepo().map(repo -> located(repo, base)).orElse(null))
        .with("references", references);
  }

  /** The server has another working folder, so a path is sent whole. */
  static String located(String repo, Path base) {
    if (Host.isWindows()) {
      return fromWindows(repo);
    }
    if (!GitNames.isPath(repo) || repo.isBlank()) {
      return repo;
    }
    Path path =
        repo.startsWith("~/")
            ? Path.of(System.getProperty("user.home"), repo.substring(2))
            : base.resolve(repo);
    try {
      return path.toRealPath().toString();
    } catch (IOException notOnThisMachine) {
      return path.toAbsolutePath().normalize().toString();
    }
  }

  /** No server knows a path of Windows, and git would take its drive for the name of a host. */
  private static String fromWindows(String repo) {
    if (repo.matches("[A-Za-z]:.*") || (GitNames.isPath(repo) && !repo.startsWith("/"))) {
      throw Problem.badInput(
          "local_repo",
          "the server cannot read %s on this machine; give the repository's URL, or its path on the server"
              .formatted(InputError.quote(repo)));
    }
    return repo;
  }

  private static Object policy(String nameOrFile) {
    return UserFiles.isStoredName(nameOrFile)
        ? nameOrFile
        : Json.object().with("text", UserFiles.policyText(nameOrFile));
  }

  private static Json set(Json task, String key, @Nullable Object value) {
    return value == null ? task : task.with(key, value);
  }
}
