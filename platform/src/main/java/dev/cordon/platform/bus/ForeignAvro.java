package dev.cordon.platform.bus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Reads Avro from a writer that we do not trust, into plain maps and lists. Avro's own readers
 * allocate whatever length a value claims, and follow a recursive schema to any depth; this one
 * never takes more than the value's own size warrants.
 */
final class ForeignAvro {
  private static final int MAX_DEPTH = 32;
  private static final int MAX_VALUES = 100_000;

  private final BinaryDecoder in;
  private final int size;
  private int values;

  private ForeignAvro(byte[] avro) {
    in = DecoderFactory.get().binaryDecoder(avro, null);
    size = avro.length;
  }

  /**
   * Reads one record, and checks that nothing follows it.
   *
   * @throws Unreadable if the bytes do not fit the schema
   */
  static Map<String, Object> read(Schema writer, byte[] avro) {
    if (writer.getType() != Schema.Type.RECORD) {
      throw new Unreadable("the value's schema is not a record");
    }
    try {
      ForeignAvro reader = new ForeignAvro(avro);
      Map<String, Object> record = reader.record(writer, 0);
      if (!reader.in.isEnd()) {
        throw new Unreadable("bytes follow the Avro value");
      }
      return record;
    } catch (IOException
        | AvroRuntimeException
        | IndexOutOfBoundsException
        | UnsupportedOperationException e) {
      throw new Unreadable("the bytes do not fit the schema " + writer.getFullName());
    }
  }

  private @Nullable Object value(Schema schema, int depth) throws IOException {
    if (depth > MAX_DEPTH || ++values > MAX_VALUES) {
      throw new Unreadable("the Avro value is nested too deeply or has too many parts");
    }
    return switch (schema.getType()) {
      case NULL -> null;
      case BOOLEAN -> in.readBoolean();
      case INT -> in.readInt();
      case LONG -> in.readLong();
      case FLOAT -> in.readFloat();
      case DOUBLE -> in.readDouble();
      case STRING -> text();
      case BYTES -> bytes(in.readLong());
      case FIXED -> bytes(schema.getFixedSize());
      case ENUM -> schema.getEnumSymbols().get(in.readEnum());
      case UNION -> value(schema.getTypes().get(in.readIndex()), depth + 1);
      case RECORD -> record(schema, depth);
      case ARRAY -> array(schema.getElementType(), depth);
      case MAP -> map(schema.getValueType(), depth);
    };
  }

  private Map<String, Object> record(Schema schema, int depth) throws IOException {
    Map<String, Object> record = new LinkedHashMap<>();
    for (Schema.Field field : schema.getFields()) {
      Object value = value(field.schema(), depth + 1);
      if (value != null) {
        record.put(field.name(), value);
      }
    }
    return record;
  }

  private List<@Nullable Object> array(Schema element, int depth) throws IOException {
    List<@Nullable Object> items = new ArrayList<>();
    for (long count = in.readArrayStart(); count != 0; count = in.arrayNext()) {
      for (long i = 0; i < count; i++) {
        items.add(value(element, depth + 1));
      }
    }
    return items;
  }

  private Map<String, @Nullable Object> map(Schema element, int depth) throws IOException {
    Map<String, @Nullable Object> entries = new LinkedHashMap<>();
    for (long count = in.readMapStart(); count != 0; count = in.mapNext()) {
      for (long i = 0; i < count; i++) {
        entries.put(text(), value(element, depth + 1));
      }
    }
    return entries;
  }

  private String text() throws IOException {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes(in.readLong()))).toString();
    } catch (CharacterCodingException e) {
      throw new Unreadable("an Avro string is not UTF-8");
    }
  }

  private byte[] bytes(long length) throws IOException {
    if (length < 0 || length > size) {
      throw new Unreadable("an Avro value claims to be longer than the record");
    }
    byte[] bytes = new byte[(int) length];
    in.readFixed(bytes);
    return bytes;
  }
}
