package dev.cordon.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.cordon.gateway.http.ApiDescription;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.json.Lenient;
import dev.cordon.platform.value.Excerpt;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Holds exchanges to the OpenAPI description: every answer, and each request that succeeded. Here
 * an answer may have no field that is not described. With {@code CORDON_API_MISMATCHES=FILE}, each
 * mismatch is added to that file and fails no test, so that one run shows them all.
 */
public final class Contract {
  public static final JsonNode DESCRIPTION = ApiDescription.read();

  private static final String COLLECTION = System.getenv("CORDON_API_MISMATCHES");
  private static final String COMPONENTS = "urn:cordon:components";
  private static final int MOST_LINES = 500;
  private static final SchemaRegistry REGISTRY = registry();
  private static final List<Operation> OPERATIONS = operationsOf(DESCRIPTION);
  private static final Map<JsonNode, Schema> SCHEMAS = new ConcurrentHashMap<>();
  private static final Set<String> SUCCEEDED = ConcurrentHashMap.newKeySet();
  private static final Set<String> COLLECTED = ConcurrentHashMap.newKeySet();

  /** A method and a path, such as {@code GET /v1/runs/{run}}, and what is said of them. */
  public record Operation(String route, Pattern pattern, JsonNode described) {}

  private Contract() {}

  public static List<Operation> operations() {
    return OPERATIONS;
  }

  /** The routes that have succeeded in this process. */
  public static Set<String> succeeded() {
    return Set.copyOf(SUCCEEDED);
  }

  static void hold(String method, String target, byte[] body, Api.Answer answer) {
    List<String> mismatches = mismatches(method, target, body, answer);
    if (COLLECTION == null && !mismatches.isEmpty()) {
      throw new AssertionError("openapi.yaml does not describe this: " + mismatches);
    }
    try {
      for (String mismatch : mismatches) {
        if (COLLECTED.add(mismatch)) {
          Files.writeString(Path.of(COLLECTION), mismatch + "\n", CREATE, APPEND);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static List<String> mismatches(
      String method, String target, byte[] body, Api.Answer answer) {
    String[] parts = target.split("\\?", 2);
    String asked = method + " " + parts[0];
    Optional<Operation> found =
        OPERATIONS.stream().filter(it -> it.pattern().matcher(asked).matches()).findFirst();
    boolean success = answer.status() / 100 == 2;
    if (found.isEmpty()) {
      boolean ours = success && parts[0].startsWith("/v1/") && !method.equals("HEAD");
      return ours ? List.of(asked + ": there is no such operation") : List.of();
    }
    if (!success && answer.type().startsWith("text/html") && answer.text().contains("nginx")) {
      return List.of(); // A proxy's own refusal.
    }
    Operation operation = found.get();
    List<String> faults = new ArrayList<>(ofAnswer(operation.described(), answer));
    if (success) {
      SUCCEEDED.add(operation.route());
      faults.addAll(ofQuery(operation.described(), parts.length == 2 ? parts[1] : ""));
      faults.addAll(ofBody(operation.described().path("requestBody"), body));
    }
    return faults.stream()
        .map(fault -> operation.route() + " " + answer.status() + ": " + Excerpt.of(fault, 300))
        .map(fault -> fault.replaceAll("/\\d+\\b", "/*").replace('\n', ' '))
        .distinct()
        .toList();
  }

  private static List<String> ofAnswer(JsonNode operation, Api.Answer answer) {
    JsonNode response = operation.path("responses").path(String.valueOf(answer.status()));
    if (response.isMissingNode() && answer.status() >= 400) {
      response = resolved(operation.path("responses").path("default"));
    }
    if (response.isMissingNode()) {
      return List.of("the status is not described");
    }
    if (!response.has("content")) {
      return answer.bytes().length == 0 ? List.of() : List.of("the answer has a body");
    }
    JsonNode content = response.path("content").path(answer.type().split(";", 2)[0]);
    if (content.isMissingNode()) {
      return List.of("the type '" + answer.type() + "' is not described");
    }
    if (content.has("x-line")) {
      return answer
          .text()
          .lines()
          .filter(line -> !line.isEmpty())
          .limit(MOST_LINES)
          .flatMap(line -> faults("line", content.get("x-line"), Lenient.parse(line)).stream())
          .toList();
    }
    return content.has("schema")
        ? faults("answer", content.get("schema"), Lenient.parse(answer.text()))
        : List.of();
  }

  private static List<String> ofQuery(JsonNode operation, String query) {
    List<String> given =
        new ArrayList<>(
            Pattern.compile("([^&=]+)[^&]*")
                .matcher(query)
                .results()
                .map(it -> it.group(1))
                .toList());
    List<String> faults = new ArrayList<>();
    for (JsonNode each : operation.path("parameters")) {
      JsonNode parameter = resolved(each);
      String name = parameter.get("name").asString();
      if (!given.removeIf(name::equals) && parameter.has("required")) {
        faults.add("it succeeded without the parameter " + name);
      }
    }
    given.forEach(name -> faults.add("the parameter " + name + " is not described"));
    return faults;
  }

  /** The server also reads YAML, and one text for a list, which no generated client needs. */
  private static List<String> ofBody(JsonNode described, byte[] body) {
    if (body.length == 0) {
      return described.has("required") ? List.of("it succeeded without a body") : List.of();
    }
    JsonNode schema = described.path("content").path("application/json").path("schema");
    if (schema.isMissingNode()) {
      return List.of();
    }
    JsonNode json = Lenient.parse(new String(body, UTF_8));
    return json.isMissingNode()
        ? List.of()
        : faults("request", schema, json).stream()
            .filter(fault -> !fault.endsWith("string found, array expected"))
            .toList();
  }

  private static List<String> faults(String what, JsonNode schema, JsonNode value) {
    if (value.isMissingNode()) {
      return List.of("the " + what + " is not JSON");
    }
    return SCHEMAS
        .computeIfAbsent(schema, unused -> REGISTRY.getSchema(strict(schema)))
        .validate(value)
        .stream()
        .map(error -> what + error.getInstanceLocation() + ": " + error.getMessage())
        .toList();
  }

  private static JsonNode resolved(JsonNode node) {
    return node.has("$ref") ? DESCRIPTION.at(node.get("$ref").asString().substring(1)) : node;
  }

  /** A copy that refers to {@link #COMPONENTS}, and whose objects are closed. */
  private static JsonNode strict(JsonNode schema) {
    JsonNode copy =
        Json.MAPPER.readTree(
            schema.toString().replace("#/components/schemas/", COMPONENTS + "#/$defs/"));
    close(copy);
    return copy;
  }

  private static void close(JsonNode node) {
    node.forEach(Contract::close);
    if (node instanceof ObjectNode object
        && Lenient.text(node.path("type")).equals("object")
        && node.has("properties")) {
      object.put("additionalProperties", false);
    }
  }

  private static SchemaRegistry registry() {
    JsonNode components = strict(DESCRIPTION.at("/components/schemas"));
    String text = Json.MAPPER.createObjectNode().set("$defs", components).toString();
    return SchemaRegistry.withDefaultDialect(
        SpecificationVersion.DRAFT_2020_12, builder -> builder.schemas(Map.of(COMPONENTS, text)));
  }

  /** A path's own words win over a variable, so those with the fewest variables come first. */
  private static List<Operation> operationsOf(JsonNode description) {
    List<Operation> all = new ArrayList<>();
    for (Map.Entry<String, JsonNode> path : description.get("paths").properties()) {
      for (Map.Entry<String, JsonNode> method : path.getValue().properties()) {
        if (!method.getKey().equals("parameters")) {
          String route = method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey();
          Pattern pattern = Pattern.compile(route.replaceAll("\\{\\w+}", "[^/]+"));
          all.add(new Operation(route, pattern, method.getValue()));
        }
      }
    }
    all.sort(Comparator.comparingLong(it -> it.route().chars().filter(c -> c == '{').count()));
    return List.copyOf(all);
  }
}
