package dev.cordon.platform.document;

import java.io.StringWriter;
import java.util.TreeMap;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Writes a tree as JSON with sorted keys, so that equal content gives equal text. */
final class JsonWriter {
  private static final JsonFactory JSON = new JsonFactory();

  private JsonWriter() {}

  static String write(Node node) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
      write(node, json);
    }
    return text.toString();
  }

  private static void write(Node node, JsonGenerator json) {
    if (node instanceof Node.Entries mapping) {
      json.writeStartObject();
      new TreeMap<>(mapping.entries())
          .forEach((key, entry) -> write(entry.value(), json.writeName(key)));
      json.writeEndObject();
    } else if (node instanceof Node.Items list) {
      json.writeStartArray();
      list.items().forEach(item -> write(item, json));
      json.writeEndArray();
    } else if (node instanceof Node.Scalar scalar && scalar.text() != null) {
      json.writeString(scalar.text());
    } else {
      json.writeNull();
    }
  }
}
