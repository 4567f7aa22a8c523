package dev.cordon.standalone.registry;

import dev.cordon.standalone.registry.Refusal.Code;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An HTTP request to the registry, apart from the server that took it. */
record Request(String method, URI uri, String body) {
  private static final int MAX_DEPTH = 64;
  private static final JsonMapper SHALLOW =
      new JsonMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
              .build());

  /** Whether the request fits a pattern such as {@code GET /subjects/_}; {@code _} is any name. */
  boolean matches(String pattern) {
    List<String> wanted = List.of(pattern.split(" ?/", -1));
    List<String> path = segments();
    if (!wanted.get(0).equals(method) || wanted.size() != path.size() + 1) {
      return false;
    }
    for (int i = 0; i < path.size(); i++) {
      if (!wanted.get(i + 1).equals("_") && !wanted.get(i + 1).equals(path.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** A part of the path, counted from 0. */
  String segment(int index) {
    return segments().get(index);
  }

  /** Whether the query sets a flag to true. */
  boolean flag(String name) {
    String query = uri.getQuery();
    return query != null
        && Arrays.stream(query.split("&")).anyMatch((name + "=true")::equalsIgnoreCase);
  }

  Level level() {
    return Level.parse(json().path("compatibility").asString(""));
  }

  Schema schema() {
    String text = schemaText();
    try {
      SHALLOW.readTree(text);
      return new Schema.Parser().parse(text);
    } catch (RuntimeException e) {
      throw new Refusal(Code.INVALID_SCHEMA, "not an Avro schema: " + e.getMessage());
    }
  }

  String schemaText() {
    JsonNode json = json();
    JsonNode type = json.path("schemaType");
    if (type.isString() && !type.asString().equals("AVRO")) {
      throw new Refusal(Code.INVALID_SCHEMA, "this registry holds only AVRO schemas");
    }
    if (!json.path("references").isEmpty()) {
      throw new Refusal(Code.INVALID_SCHEMA, "a schema must be whole, without references");
    }
    if (!json.path("schema").isString()) {
      throw new Refusal(Code.INVALID_SCHEMA, "the body needs \"schema\": the schema as a string");
    }
    return json.path("schema").asString();
  }

  private JsonNode json() {
    try {
      return SHALLOW.readTree(body);
    } catch (JacksonException e) {
      throw new Refusal(Code.BAD_REQUEST, "the body is not JSON: " + e.getOriginalMessage());
    }
  }

  private List<String> segments() {
    return Arrays.stream(uri.getRawPath().split("/"))
        .filter(segment -> !segment.isEmpty())
        .map(segment -> URLDecoder.decode(segment.replace("+", "%2B"), StandardCharsets.UTF_8))
        .toList();
  }
}
