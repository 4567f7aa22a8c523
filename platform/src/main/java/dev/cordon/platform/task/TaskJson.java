package dev.cordon.platform.task;

import dev.cordon.schemas.avro.Task;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.IndexedRecord;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * A task's canonical JSON. Keys are sorted and defaults left out, so the text stays the same when
 * the schema gains a field.
 */
public final class TaskJson {
  private static final JsonFactory JSON = new JsonFactory();

  private TaskJson() {}

  /** JSON that {@link TaskReader} reads back as the same task. */
  public static String write(Task task) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
      write(task, json);
    }
    return text.toString();
  }

  private static void write(Object value, JsonGenerator json) {
    if (value instanceof IndexedRecord record) {
      write(fieldsThatAreSet(record), json);
    } else if (value instanceof Map<?, ?> map) {
      Map<String, Object> sorted = new TreeMap<>();
      map.forEach((key, item) -> sorted.put(key.toString(), item));
      json.writeStartObject();
      sorted.forEach((key, item) -> write(item, json.writeName(key)));
      json.writeEndObject();
    } else if (value instanceof List<?> list) {
      json.writeStartArray();
      list.forEach(item -> write(item, json));
      json.writeEndArray();
    } else {
      json.writeString(value.toString());
    }
  }

  private static Map<String, Object> fieldsThatAreSet(IndexedRecord record) {
    Map<String, Object> fields = new TreeMap<>();
    for (Schema.Field field : record.getSchema().getFields()) {
      Object value = record.get(field.pos());
      if (value != null && !isDefault(field, value)) {
        fields.put(field.name(), value);
      }
    }
    return fields;
  }

  private static boolean isDefault(Schema.Field field, Object value) {
    Object fallback = field.hasDefaultValue() ? GenericData.get().getDefaultValue(field) : null;
    if (fallback instanceof List<?> list && value instanceof List<?> items) {
      return list.isEmpty() && items.isEmpty();
    }
    return fallback != null && fallback.toString().equals(value.toString());
  }
}
