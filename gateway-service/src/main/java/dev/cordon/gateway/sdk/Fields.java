package dev.cordon.gateway.sdk;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** Reads the fields of an SDK's message. One that is null counts as absent. */
final class Fields {
  private Fields() {}

  static Optional<JsonNode> get(JsonNode message, String name) {
    return Optional.ofNullable(message.get(name)).filter(value -> !value.isNull());
  }

  static Optional<String> text(JsonNode message, String name) {
    return typed(message, name, JsonNode::isString, "text").map(JsonNode::asString);
  }

  static Optional<Boolean> flag(JsonNode message, String name) {
    return typed(message, name, JsonNode::isBoolean, "true or false").map(JsonNode::asBoolean);
  }

  static Optional<Integer> count(JsonNode message, String name) {
    return typed(
            message,
            name,
            value -> value.isInt() && value.asInt() >= 0,
            "a whole number from 0 to " + Integer.MAX_VALUE)
        .map(JsonNode::asInt);
  }

  static List<String> texts(JsonNode message, String name) {
    return typed(
            message,
            name,
            value -> value.isArray() && value.valueStream().allMatch(JsonNode::isString),
            "a list of texts")
        .stream()
        .flatMap(JsonNode::valueStream)
        .map(JsonNode::asString)
        .toList();
  }

  /** As a part of a document, for the readers that the HTTP API has. */
  static Value mapping(JsonNode message, String name) {
    Object value = get(message, name).map(Object.class::cast).orElse(Map.of());
    return document(Map.of(name, value)).mapping(name).require(name);
  }

  static Value document(Map<String, ?> fields) {
    return Document.parse("request", Json.bytes(fields));
  }

  private static Optional<JsonNode> typed(
      JsonNode message, String name, Predicate<JsonNode> fits, String wanted) {
    Optional<JsonNode> value = get(message, name);
    if (value.isPresent() && !fits.test(value.get())) {
      throw Problem.badInput("'" + name + "' must be " + wanted);
    }
    return value;
  }
}
