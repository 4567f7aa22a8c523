package dev.cordon.cli.client;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/**
 * A JSON value. What is absent reads as null, and null as empty, so a view never fails on a server
 * of another version. It stands on Jackson's parser alone, whose data binding is slow to load.
 */
public final class Json {
  public static final Json NULL = new Json(null);

  /** Only ASCII is written, so JSON too is inert on a terminal. */
  private static final JsonFactory FACTORY =
      JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

  private final @Nullable Object value;

  private Json(@Nullable Object value) {
    this.value = value;
  }

  /** Wraps text, a number, a boolean, or lists and maps of those. */
  public static Json of(@Nullable Object value) {
    return value instanceof Json json ? json : new Json(value);
  }

  /** An empty object, to fill through {@link #with}. */
  public static Json object() {
    return new Json(Map.of());
  }

  public static Json parse(byte[] bytes) {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), bytes)) {
      parser.nextToken();
      return new Json(read(parser));
    } catch (JacksonException e) {
      throw Problem.failed("bad_answer", "expected JSON from Cordon: " + e.getOriginalMessage());
    }
  }

  /** This object with one more field. */
  public Json with(String name, @Nullable Object field) {
    Map<String, Json> fields = fields();
    fields.put(name, of(field));
    return new Json(fields);
  }

  public Json get(String name) {
    return value instanceof Map<?, ?> map ? of(map.get(name)) : NULL;
  }

  public boolean has(String name) {
    return get(name).value != null;
  }

  public String text() {
    return value == null ? "" : value.toString();
  }

  public String text(String name) {
    return get(name).text();
  }

  public long number(String name) {
    return get(name).value instanceof Number number ? number.longValue() : 0;
  }

  public boolean isNumber() {
    return value instanceof Number;
  }

  public boolean is(String name) {
    return Boolean.TRUE.equals(get(name).value);
  }

  public List<Json> list(String name) {
    return get(name).value instanceof List<?> list
        ? list.stream().map(Json::of).toList()
        : List.of();
  }

  public Map<String, Json> fields() {
    Map<String, Json> fields = new LinkedHashMap<>();
    if (value instanceof Map<?, ?> map) {
      map.forEach((name, field) -> fields.put(name.toString(), of(field)));
    }
    return fields;
  }

  /** The value as JSON, on one line. */
  @Override
  public String toString() {
    StringWriter text = new StringWriter();
    try (JsonGenerator generator = FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
      write(generator);
    }
    return text.toString().replace("\177", "\\u007f");
  }

  private void write(JsonGenerator generator) {
    if (value instanceof Map<?, ?>) {
      generator.writeStartObject();
      fields().forEach((name, field) -> field.write(generator.writeName(name)));
      generator.writeEndObject();
    } else if (value instanceof List<?> list) {
      generator.writeStartArray();
      list.forEach(item -> of(item).write(generator));
      generator.writeEndArray();
    } else if (value instanceof Number || value instanceof Boolean) {
      generator.writeRawValue(value.toString());
    } else if (value == null) {
      generator.writeNull();
    } else {
      generator.writeString(value.toString());
    }
  }

  private static @Nullable Object read(JsonParser parser) {
    JsonToken token = parser.currentToken();
    if (token == null || token == JsonToken.VALUE_NULL) {
      return null;
    }
    if (token == JsonToken.START_OBJECT) {
      Map<String, Json> fields = new LinkedHashMap<>();
      for (String name = parser.nextName(); name != null; name = parser.nextName()) {
        parser.nextToken();
        fields.put(name, of(read(parser)));
      }
      return fields;
    }
    if (token == JsonToken.START_ARRAY) {
      List<Json> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(of(read(parser)));
      }
      return items;
    }
    if (token.isBoolean()) {
      return parser.getBooleanValue();
    }
    return token.isNumeric() ? parser.getNumberValue() : parser.getString();
  }
}
