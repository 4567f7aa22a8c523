package dev.cordon.gateway.mcp;

import dev.cordon.platform.json.Json;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.ImageContent;
import java.util.Base64;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The forms of a tool's result. */
final class Results {
  private Results() {}

  /** An object, as structured content and again as text for clients that read only that. */
  static CallToolResult of(JsonNode object) {
    return of(object, false);
  }

  static CallToolResult of(JsonNode object, boolean failed) {
    return CallToolResult.builder()
        .addTextContent(object.toString())
        .structuredContent(Json.MAPPER.convertValue(object, Map.class))
        .isError(failed)
        .build();
  }

  /** The lines, and in a block of its own what they leave out, so that the two cannot be mixed. */
  static CallToolResult of(Lines lines) {
    CallToolResult.Builder result = CallToolResult.builder();
    if (!lines.text().isEmpty()) {
      result.addTextContent(lines.text());
    }
    lines.note().ifPresent(note -> result.addTextContent("[" + note + "]"));
    return result.build();
  }

  static CallToolResult text(String text) {
    return CallToolResult.builder().addTextContent(text).build();
  }

  static CallToolResult image(byte[] bytes, String type) {
    return CallToolResult.builder()
        .addContent(ImageContent.builder(Base64.getEncoder().encodeToString(bytes), type).build())
        .build();
  }

  static CallToolResult failure(String text) {
    return CallToolResult.builder().addTextContent(text).isError(true).build();
  }

  /** Those of an object's fields that are named and have a value. A model pays for each. */
  static ObjectNode only(JsonNode object, String... fields) {
    ObjectNode kept = Json.MAPPER.createObjectNode();
    for (String field : fields) {
      if (object.hasNonNull(field)
          && !(object.get(field).isArray() && object.get(field).isEmpty())) {
        kept.set(field, object.get(field));
      }
    }
    return kept;
  }
}
