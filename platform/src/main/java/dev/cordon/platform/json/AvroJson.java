package dev.cordon.platform.json;

import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.run.Events;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** Avro records as plain maps for JSON: unions unwrapped, bytes in base64, map keys in order. */
public final class AvroJson {
  private AvroJson() {}

  public static Map<String, @Nullable Object> of(SpecificRecord record) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (Schema.Field field : record.getSchema().getFields()) {
      fields.put(field.name(), plain(record.get(field.pos())));
    }
    return fields;
  }

  /** An event as the API and the bundle give it. */
  public static Map<String, @Nullable Object> ofEvent(int seq, RunEvent event) {
    Map<String, @Nullable Object> line = new LinkedHashMap<>();
    line.put("seq", seq);
    line.put("type", Events.type(event));
    line.putAll(of(event));
    return line;
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof SpecificRecord record) {
      return of(record);
    }
    if (value instanceof Collection<?> items) {
      return items.stream().map(AvroJson::plain).toList();
    }
    if (value instanceof Map<?, ?> entries) {
      Map<String, @Nullable Object> sorted = new TreeMap<>();
      entries.forEach((key, entry) -> sorted.put(key.toString(), plain(entry)));
      return sorted;
    }
    if (value instanceof ByteBuffer bytes) {
      return Base64.getEncoder().encodeToString(AvroBytes.of(bytes));
    }
    return value instanceof Instant || value instanceof Enum<?> ? value.toString() : value;
  }
}
