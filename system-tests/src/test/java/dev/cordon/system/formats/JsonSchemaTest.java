package dev.cordon.system.formats;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.task.TaskReader;
import dev.cordon.policy.file.BuiltIns;
import dev.cordon.policy.file.PolicyReader;
import dev.cordon.schemas.JsonSchema;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The JSON Schemas against the readers, which are what decides. */
class JsonSchemaTest {
  private static final SchemaRegistry VALIDATOR =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);

  /** Far from every key and word, so that a reader's error lists them all. */
  private static final String NONSENSE = "zzzzzzzzzzzz";

  private static final JsonNode OTHER_VALUES =
      Json.MAPPER.readTree(
          """
          [null, "", "word", "two words", "-a/b*", "10m", 0, 7, 70000, true, "no", [], ["word"], {}, {"a": "b"}]
          """);

  /** What only a reader can refuse: it takes arithmetic, Bash, or two values seen together. */
  private static final Pattern BEYOND_A_SCHEMA =
      Pattern.compile(
          String.join(
              "|",
              "its example",
              "which it should not",
              "must be at least 16m",
              "needs a 'prompt'",
              "does not say which repositories",
              "carries plain TCP",
              "'scope' is an npm scope",
              "'uncommitted' needs a path",
              "the rule .* (holds a pattern|has the exception)",
              "a classification names repositories"));

  @ParameterizedTest
  @EnumSource
  void itIsADraft7SchemaThatDescribesEveryKey(JsonSchema kind) {
    JsonNode schema = Json.MAPPER.readTree(kind.text());
    Schema draft = VALIDATOR.getSchema(SchemaLocation.of(schema.get("$schema").asString()));
    assertThat(draft.validate(schema)).isEmpty();
    for (JsonNode mapping : mappingsOf(schema)) {
      assertThat(mapping.get("properties").properties())
          .allMatch(key -> key.getValue().has("description"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void schemaAndReaderKnowTheSameKeys(JsonSchema kind) throws IOException {
    Set<Set<String>> read = new HashSet<>();
    Set<String> sampled = new HashSet<>();
    for (JsonNode sample : samples(kind)) {
      for (JsonPointer place : places(sample)) {
        if (sample.at(place) instanceof ObjectNode mapping) {
          sampled.addAll(mapping.propertyNames());
          JsonNode wrong = with(sample, place.appendProperty(NONSENSE), text("word"));
          refusal(kind, wrong).flatMap(JsonSchemaTest::offered).ifPresent(read::add);
        }
      }
    }
    Set<Set<String>> described =
        mappingsOf(Json.MAPPER.readTree(kind.text())).stream()
            .map(mapping -> Set.copyOf(mapping.get("properties").propertyNames()))
            // With any other key, the reader takes a preset's mapping for a rule's.
            .filter(keys -> !keys.equals(Set.of("preset")))
            .collect(Collectors.toSet());
    assertThat(read).containsExactlyInAnyOrderElementsOf(described);
    assertThat(sampled).containsAll(read.stream().flatMap(Set::stream).toList());
  }

  @ParameterizedTest
  @EnumSource
  void schemaAndReaderKnowTheSameWords(JsonSchema kind) throws IOException {
    Set<Set<String>> read = new HashSet<>();
    for (JsonNode sample : samples(kind)) {
      for (JsonPointer place : places(sample)) {
        if (sample.at(place).isString()) {
          refusal(kind, with(sample, place, text(NONSENSE)))
              .flatMap(JsonSchemaTest::offered)
              .ifPresent(read::add);
        }
      }
    }
    Set<Set<String>> described = new HashSet<>();
    for (JsonNode words : Json.MAPPER.readTree(kind.text()).findValues("enum")) {
      described.add(
          words
              .valueStream()
              .filter(JsonNode::isString)
              .map(JsonNode::asString)
              .collect(Collectors.toSet()));
    }
    assertThat(read).isNotEmpty().isSubsetOf(described);
  }

  @ParameterizedTest
  @EnumSource
  void schemaAndReaderAgreeOnEachChangeToAGoodDocument(JsonSchema kind) throws IOException {
    Schema schema = VALIDATOR.getSchema(kind.text());
    List<String> disagreements = new ArrayList<>();
    int refused = 0;
    for (JsonNode sample : samples(kind)) {
      assertThat(refusal(kind, sample)).isEmpty();
      assertThat(schema.validate(sample)).isEmpty();
      List<JsonPointer> places = places(sample);
      for (JsonPointer place : places.subList(1, places.size())) {
        for (JsonNode value : changesTo(sample.at(place))) {
          JsonNode changed = with(sample, place, value);
          Optional<String> refusal = refusal(kind, changed);
          boolean valid = schema.validate(changed).isEmpty();
          refused += valid ? 0 : 1;
          if (valid != refusal.isEmpty()
              && !(valid && BEYOND_A_SCHEMA.matcher(refusal.orElseThrow()).find())) {
            disagreements.add(place + " = " + value + ": " + refusal.orElse("the reader takes it"));
          }
        }
      }
    }
    assertThat(disagreements).isEmpty();
    assertThat(refused).isGreaterThan(300);
  }

  @Test
  void theBuiltInPoliciesAreValidAsWrittenAndAsExpanded() {
    Schema schema = VALIDATOR.getSchema(JsonSchema.policy.text());
    for (String name : BuiltIns.NAMES) {
      assertThat(schema.validate(yaml(BuiltIns.source(name).orElseThrow()))).as(name).isEmpty();
      assertThat(schema.validate(yaml(BuiltIns.find(name).orElseThrow().expanded()))).isEmpty();
    }
  }

  @Test
  void aTasksVersionIsCheckedBeforeItsKeysAndIsNoPartOfIt() {
    assertThat(refusal(JsonSchema.task, yaml("{version: 2, novelty: a}")).orElseThrow())
        .contains("only version 1");
    assertThat(TaskReader.read(Document.parse("task", "{version: 1, agent: external}")))
        .isEqualTo(TaskReader.read(Document.parse("task", "{agent: external}")));
  }

  static JsonNode yaml(String text) {
    return Json.MAPPER.valueToTree(new Yaml().load(text));
  }

  /** Other values, none at all, and a list's first item in place of the list. */
  private static List<JsonNode> changesTo(JsonNode value) {
    List<JsonNode> changes = new ArrayList<>(OTHER_VALUES.values());
    changes.add(Json.MAPPER.missingNode());
    changes.add(value.path(0));
    return changes;
  }

  private static Optional<String> refusal(JsonSchema kind, JsonNode document) {
    try {
      if (kind == JsonSchema.task) {
        TaskReader.read(Document.parse("task", document.toString()));
      } else {
        PolicyReader.read("policy", document.toString());
      }
      return Optional.empty();
    } catch (InputError e) {
      return Optional.of(e.problem());
    }
  }

  private static Optional<Set<String>> offered(String error) {
    String[] halves = error.split("', of: ", 2);
    return halves.length == 2 ? Optional.of(Set.of(halves[1].split(", ", -1))) : Optional.empty();
  }

  /** The parts of a schema that are mappings with fixed keys. */
  private static List<JsonNode> mappingsOf(JsonNode schema) {
    return places(schema).stream()
        .map(schema::at)
        .filter(part -> part.path("additionalProperties").isBoolean())
        .toList();
  }

  /** The document itself, and then all that is in it. */
  private static List<JsonPointer> places(JsonNode document) {
    List<JsonPointer> places = new ArrayList<>(List.of(JsonPointer.empty()));
    for (int next = 0; next < places.size(); next++) {
      JsonPointer place = places.get(next);
      JsonNode value = document.at(place);
      value.propertyNames().forEach(key -> places.add(place.appendProperty(key)));
      for (int index = 0; value.isArray() && index < value.size(); index++) {
        places.add(place.appendIndex(index));
      }
    }
    return places;
  }

  /** A copy with another value at a place, or without the place if the value is missing. */
  private static JsonNode with(JsonNode document, JsonPointer place, JsonNode value) {
    JsonNode copy = document.deepCopy();
    JsonNode parent = copy.at(place.head());
    if (parent instanceof ArrayNode list) {
      list.remove(place.last().getMatchingIndex());
      if (!value.isMissingNode()) {
        list.add(value);
      }
    } else if (value.isMissingNode()) {
      ((ObjectNode) parent).remove(place.last().getMatchingProperty());
    } else {
      ((ObjectNode) parent).set(place.last().getMatchingProperty(), value);
    }
    return copy;
  }

  private static JsonNode text(String text) {
    return Json.MAPPER.valueToTree(text);
  }

  private static List<JsonNode> samples(JsonSchema kind) throws IOException {
    String name = kind == JsonSchema.task ? "tasks" : "policies";
    List<JsonNode> samples = new ArrayList<>();
    try (InputStream in = JsonSchemaTest.class.getResourceAsStream("/formats/" + name + ".yaml")) {
      new Yaml().loadAll(in).forEach(sample -> samples.add(Json.MAPPER.valueToTree(sample)));
    }
    return samples;
  }
}
