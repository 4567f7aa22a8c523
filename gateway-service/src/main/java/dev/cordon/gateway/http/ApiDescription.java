package dev.cordon.gateway.http;

import dev.cordon.platform.json.Json;
import dev.cordon.schemas.JsonSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import tools.jackson.databind.node.ObjectNode;

/** The schemas jar's {@code openapi.yaml} as one document, with the files that it refers to. */
public final class ApiDescription {
  private ApiDescription() {}

  public static ObjectNode read() {
    ObjectNode description;
    try (InputStream in = JsonSchema.class.getResourceAsStream("openapi.yaml")) {
      Yaml yaml = new Yaml(new SafeConstructor(new LoaderOptions()));
      description = Json.MAPPER.valueToTree(yaml.load(Objects.requireNonNull(in)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    ObjectNode schemas = description.withObject("/components/schemas");
    include(JsonSchema.task, "Task", schemas);
    include(JsonSchema.policy, "Policy", schemas);
    return description;
  }

  /** Each definition becomes a component, since many tools follow no other reference. */
  private static void include(JsonSchema file, String name, ObjectNode schemas) {
    String prefix = name + ".";
    String text = file.text().replace("#/definitions/", "#/components/schemas/" + prefix);
    ObjectNode schema = (ObjectNode) Json.MAPPER.readTree(text);
    schema.remove("$schema");
    schema.remove("definitions").forEachEntry((key, part) -> schemas.set(prefix + key, part));
    schemas.set(name, schema);
  }
}
