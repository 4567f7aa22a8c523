package dev.cordon.gateway.sdk;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Sizes;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.task.TaskReader;
import dev.cordon.platform.task.Template;
import dev.cordon.schemas.avro.DeliveryKind;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.run.Run;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * An SDK's request for a sandbox, read and checked.
 *
 * @param variables for every command. They are no part of the task, which is on the record.
 * @param pauses whether it pauses when its time is up
 * @param offline whether it must have no network
 */
public record SandboxOrder(
    Task task, Map<String, String> variables, Duration timeout, boolean pauses, boolean offline) {
  private static final String DELIVER = "cordon.deliver";
  private static final Duration USUAL = Duration.ofMinutes(5);
  private static final int MAX_VARIABLE_BYTES = 128 * 1024;
  private static final int MAX_VARIABLES = 256;
  private static final int MAX_NAME = 128;

  /** An option by its field, by its name in the SDKs, and why it is refused. */
  private record Refused(String field, String option, String why) {}

  private static final List<Refused> REFUSED =
      List.of(
          new Refused("network", "network", "the policy decides what the sandbox reaches"),
          new Refused("mcp", "mcp", "there is no MCP gateway in the sandbox"),
          new Refused("iam", "iam", "the policy's secrets take its place"),
          new Refused("secrets", "secretEnvs", "the policy's secrets take its place"),
          new Refused("volumeMounts", "volumeMounts", "there are no volumes"),
          new Refused("nodeID", "nodeId", "the gateway places runs"));

  public static SandboxOrder read(JsonNode body) {
    for (Refused refused : REFUSED) {
      if (Fields.get(body, refused.field())
          .filter(value -> !value.isContainer() || !value.isEmpty())
          .isPresent()) {
        throw Refusals.of("the option " + refused.option(), refused.why());
      }
    }
    if (Fields.flag(body.path("autoResume"), "enabled").orElse(false)) {
      throw Refusals.of("the option autoResume", "resume a sandbox with Sandbox.connect");
    }
    String template =
        Fields.text(body, "templateID")
            .orElseThrow(() -> Problem.badInput("the request has no 'templateID'"));
    if (!List.of(Template.names()).contains(templateNamed(template))) {
      throw Problem.badInput(
          "Cordon has no template %s; it has %s. For other tools, a policy names an image or a set-up"
              .formatted(InputError.quote(template), String.join(", ", Template.names())));
    }
    Task task =
        TaskReader.read(
            Fields.document(
                Map.of(
                    "agent", Run.EXTERNAL_AGENT,
                    "template", templateNamed(template),
                    "metadata", Fields.mapping(body, "metadata").textMap())));
    deliveryOf(task);
    return new SandboxOrder(
        task,
        variables(body),
        timeoutIn(body),
        Fields.flag(body, "autoPause").orElse(false),
        !Fields.flag(body, "allow_internet_access").orElse(true));
  }

  public static Duration timeoutIn(JsonNode body) {
    return Fields.count(body, "timeout").map(Duration::ofSeconds).orElse(USUAL);
  }

  /** Cordon's name for a template. */
  static String templateNamed(String name) {
    return name.equals("browser-chromium") ? Template.browser.name() : name;
  }

  /** How the change to the sandbox's clone is to leave. */
  static DeliveryKind deliveryOf(Task task) {
    String kind = task.getMetadata().getOrDefault(DELIVER, "patch");
    if (!List.of("patch", "branch", "pull_request").contains(kind)) {
      throw Problem.badInput("the metadata '" + DELIVER + "' is patch, branch or pull_request");
    }
    return DeliveryKind.valueOf(kind);
  }

  /** Leaves out the variables' values. */
  @Override
  public String toString() {
    return task.toString();
  }

  private static Map<String, String> variables(JsonNode body) {
    Map<String, String> variables = TaskReader.env(Fields.mapping(body, "envVars"));
    if (variables.size() > MAX_VARIABLES
        || variables.keySet().stream().anyMatch(name -> name.length() > MAX_NAME)
        || Json.bytes(variables).length > MAX_VARIABLE_BYTES) {
      throw Problem.badInput(
          "a sandbox has at most %d variables, with names of %d characters, and %s in all"
              .formatted(MAX_VARIABLES, MAX_NAME, Sizes.format(MAX_VARIABLE_BYTES)));
    }
    return variables;
  }
}
