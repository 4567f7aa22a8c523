package dev.cordon.platform.json;

import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Reads JSON that a stranger wrote, where what is malformed counts as absent. */
public final class Lenient {
  private Lenient() {}

  /** The value, or a missing node. */
  public static JsonNode parse(String text) {
    try {
      return Json.MAPPER.readTree(text);
    } catch (JacksonException e) {
      return MissingNode.getInstance();
    }
  }

  /** A string's text; empty for any other value. */
  public static String text(JsonNode value) {
    return value.isString() ? value.asString() : "";
  }
}
