package dev.cordon.platform.task;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Sizes;
import dev.cordon.platform.document.Value;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.DeliveryKind;
import dev.cordon.schemas.avro.InlinePolicy;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskSource;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** Reads a task, or says in an {@link InputError} why it cannot run. */
public final class TaskReader {
  /** The most that a task may take in Avro's encoding, so that it fits an event. */
  public static final int MAX_BYTES = 128 * 1024;

  /** Of the file's format. It is no part of the task, nor of its digest. */
  private static final int VERSION = 1;

  private static final String[] KEYS =
      Stream.concat(
              Stream.of("version"),
              Task.getClassSchema().getFields().stream().map(Schema.Field::name))
          .toArray(String[]::new);
  private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private TaskReader() {}

  /** Reads a task file, a request's body, or the Avro record written as plain JSON. */
  public static Task read(Value document) {
    Mapping fields = document.requireVersion(VERSION).mapping(KEYS);
    Task task =
        Task.newBuilder()
            .setId(fields.get("id").map(TaskReader::name).orElse(null))
            .setSource(fields.get("source").map(TaskReader::source).orElse(null))
            .setRepo(fields.get("repo").map(GitNames::repo).orElse(null))
            .setRef(fields.get("ref").map(GitNames::ref).orElse(null))
            .setPrompt(fields.get("prompt").map(TaskReader::withoutNul).orElse(null))
            .setPolicy(fields.get("policy").map(TaskReader::policy).orElse(null))
            .setEnv(fields.get("env").map(TaskReader::env).orElse(Map.of()))
            .setPath(fields.list("path").stream().map(TaskReader::folder).toList())
            .setServices(ServiceReader.services(fields.list("services")))
            .setImage(fields.get("image").map(ServiceReader::image).orElse(null))
            .setSetup(commands(fields, "setup"))
            .setAgent(fields.get("agent").map(TaskReader::name).orElse(null))
            .setCommands(commands(fields, "commands"))
            .setChecks(commands(fields, "checks"))
            .setReferences(References.read(fields.list("references")))
            .setUncommitted(fields.get("uncommitted").map(Value::bool).orElse(false))
            .setDeliver(fields.get("deliver").map(TaskReader::delivery).orElse(DeliveryKind.patch))
            .setFollows(fields.get("follows").map(TaskReader::name).orElse(null))
            .setRequestedBy(fields.get("requested_by").map(TaskReader::withoutNul).orElse(null))
            .setScreenshots(ScreenshotReader.read(fields.list("screenshots")))
            .setTemplate(fields.get("template").map(it -> it.oneOf(Template.names())).orElse(null))
            .setMetadata(fields.get("metadata").map(TaskReader::metadata).orElse(Map.of()))
            .build();
    checkWhole(task, fields, document);
    return Template.of(task).map(template -> template.addTo(task)).orElse(task);
  }

  /** Holds a task that came as Avro to the same rules, and returns it as {@link #read} would. */
  public static Task check(String name, Task task) {
    return read(Document.parse(name, TaskJson.write(task)));
  }

  /** Reads variables: each has a name that a shell can use, and no value holds a NUL. */
  public static Map<String, String> env(Value mapping) {
    Map<String, String> env = new TreeMap<>();
    for (Map.Entry<String, Value> entry : mapping.entries().entrySet()) {
      Value value = entry.getValue();
      if (!VARIABLE.matcher(entry.getKey()).matches()) {
        throw value.error(
            InputError.quote(entry.getKey())
                + " cannot name a variable; use letters, digits and '_', with no digit first");
      }
      env.put(entry.getKey(), withoutNul(value));
    }
    return env;
  }

  /** Reads a command's text, which is not blank and holds no NUL. */
  public static String command(Value value) {
    if (value.text().isBlank()) {
      throw value.error(value.label() + " holds an empty command; write one or remove it");
    }
    return withoutNul(value);
  }

  private static void checkWhole(Task task, Mapping fields, Value document) {
    if (task.getAgent().isPresent() && !task.getCommands().isEmpty()) {
      throw fields
          .require("commands")
          .error("a task has 'agent' or 'commands', not both; remove one");
    }
    if (task.getAgent().filter(agent -> !agent.equals(Run.EXTERNAL_AGENT)).isPresent()
        && task.getPrompt().orElse("").isBlank()) {
      throw fields
          .require("agent")
          .error(
              "the agent "
                  + InputError.quote(task.getAgent().get())
                  + " needs a 'prompt' that says what to do");
    }
    if (Template.of(task).filter(Template::hasCli).isPresent()
        && task.getAgent().filter(agent -> !agent.equals(Run.EXTERNAL_AGENT)).isPresent()) {
      throw fields
          .require("template")
          .error("this template is for commands that start the CLI; with 'agent', remove it");
    }
    boolean onlyChecks = task.getPrompt().isEmpty() && !task.getChecks().isEmpty();
    if (task.getAgent().isEmpty() && task.getCommands().isEmpty() && !onlyChecks) {
      throw document.error("the task has nothing to do; give it 'commands' or an 'agent'");
    }
    if (task.getRepo().isEmpty() && task.getRef().isPresent()) {
      throw fields.require("ref").error("'ref' needs a repository; add 'repo'");
    }
    boolean local =
        task.getRepo()
            .filter(repo -> GitNames.isPath(repo) || repo.startsWith("file:"))
            .isPresent();
    if (task.getUncommitted() && (!local || task.getRef().isPresent())) {
      throw fields
          .require("uncommitted")
          .error("'uncommitted' needs a path as 'repo', and no 'ref'");
    }
    if (task.getRepo().isEmpty() && task.getDeliver() != DeliveryKind.patch) {
      throw fields
          .require("deliver")
          .error(
              "'deliver: "
                  + task.getDeliver()
                  + "' needs a repository; add 'repo', or use 'patch'");
    }
    if (task.getFollows().isPresent()
        && (task.getDeliver() != DeliveryKind.pull_request || task.getRef().isEmpty())) {
      throw fields
          .require("follows")
          .error("'follows' needs 'deliver: pull_request', and the pull request's branch as 'ref'");
    }
    if (AvroBytes.encode(task).length > MAX_BYTES) {
      throw document.error(
          "the task is larger than %s; move long scripts and prompts into the repository"
              .formatted(Sizes.format(MAX_BYTES)));
    }
  }

  static String name(Value value) {
    if (!RunId.isValid(value.text())) {
      throw value.error(
          value.label() + " is " + InputError.quote(value.text()) + "; use " + RunId.RULE);
    }
    return value.text();
  }

  private static Map<String, String> metadata(Value mapping) {
    Map<String, String> labels = new TreeMap<>();
    mapping.entries().forEach((key, value) -> labels.put(key, withoutNul(value)));
    return labels;
  }

  private static TaskSource source(Value value) {
    Mapping source = value.mapping("system", "key", "url");
    return new TaskSource(
        source.get("system").map(TaskReader::withoutNul).orElse(null),
        source.get("key").map(TaskReader::withoutNul).orElse(null),
        source.get("url").map(GitNames::link).orElse(null));
  }

  private static Object policy(Value value) {
    if (!value.isMapping() && value.text().matches("(?s).*\\.(ya?ml|json)")) {
      throw value.error(
          "'policy' names a stored policy, not a file; store the file with `cordon policy put`, or pass it as --policy FILE");
    }
    if (!value.isMapping()) {
      return name(value);
    }
    boolean asAvroWritesIt = value.entries().keySet().equals(Set.of("text"));
    return new InlinePolicy(
        asAvroWritesIt ? value.mapping("text").require("text").text() : value.toJson());
  }

  private static DeliveryKind delivery(Value value) {
    return DeliveryKind.valueOf(value.oneOf("patch", "branch", "pull_request"));
  }

  private static List<String> commands(Mapping fields, String key) {
    return fields.list(key).stream().map(TaskReader::command).toList();
  }

  private static String folder(Value value) {
    if (value.text().isBlank() || value.text().contains(":")) {
      throw value.error("each item of 'path' is one folder, with no ':'; write a list");
    }
    return withoutNul(value);
  }

  private static String withoutNul(Value value) {
    if (value.text().indexOf('\0') >= 0) {
      throw value.error(value.label() + " holds a NUL character; remove it");
    }
    return value.text();
  }
}
