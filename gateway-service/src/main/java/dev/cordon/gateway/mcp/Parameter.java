package dev.cordon.gateway.mcp;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One argument of a tool, with the JSON Schema that the SDK checks it against. */
record Parameter(String name, Map<String, Object> schema, boolean isRequired) {
  static final Parameter RUN = text("run", "The run's id, from start_run.").required();
  static final Parameter COMMAND_ID = text("command_id", "The command's id.").required();
  static final Parameter PORT = port("port", "A port on the sandbox's loopback.").required();
  static final Parameter OFFSET = count("offset", "The first line to give, from 1.");
  static final Parameter LIMIT = count("limit", "The most lines to give.");

  static Parameter text(String name, String description) {
    return of(name, "string", description);
  }

  static Parameter flag(String name, String description) {
    return of(name, "boolean", description);
  }

  static Parameter word(String name, String description, String... words) {
    return text(name, description).with("enum", List.of(words));
  }

  static Parameter texts(String name, String description) {
    return of(name, "array", description).with("items", Map.of("type", "string"));
  }

  static Parameter variables(String name, String description) {
    return of(name, "object", description).with("additionalProperties", Map.of("type", "string"));
  }

  static Parameter whole(String name, String description) {
    return of(name, "integer", description);
  }

  Parameter required() {
    return new Parameter(name, schema, true);
  }

  private static Parameter count(String name, String description) {
    return of(name, "integer", description).with("minimum", 1).with("maximum", Integer.MAX_VALUE);
  }

  private static Parameter port(String name, String description) {
    return count(name, description).with("maximum", 65535);
  }

  private static Parameter of(String name, String type, String description) {
    return new Parameter(name, Map.of("type", type), false).with("description", description);
  }

  private Parameter with(String keyword, Object value) {
    Map<String, Object> more = new LinkedHashMap<>(schema);
    more.put(keyword, value);
    return new Parameter(name, more, isRequired);
  }
}
