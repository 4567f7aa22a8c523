package dev.cordon.platform.bus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.Frame;
import dev.cordon.schemas.Topics;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.AvroTypeException;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** Turns Avro records into letters in Confluent's framing, and back. */
public final class Codec {
  /** The most that one event may take. Larger things are blobs. */
  public static final int MAX_EVENT_BYTES = 256 * 1024;

  private final Registry registry;
  private final Map<String, Integer> idsByTopic = new ConcurrentHashMap<>();
  private final Map<Integer, Schema> schemasById = new ConcurrentHashMap<>();

  public Codec(Registry registry) {
    this.registry = registry;
  }

  /** The id of the schema that this build writes to a topic. */
  public int idOf(String topic, Schema schema) throws IOException {
    Integer id = idsByTopic.get(topic);
    if (id == null) {
      id = registry.idOf(Topics.subject(topic), schema);
      schemasById.put(id, schema);
      idsByTopic.put(topic, id);
    }
    return id;
  }

  /** A letter whose {@code type} header is the record's own name. */
  public Letter letter(String topic, String key, SpecificRecord value) throws IOException {
    return letter(topic, key.getBytes(UTF_8), value.getSchema().getName(), value);
  }

  public Letter letter(String topic, byte @Nullable [] key, String type, SpecificRecord value)
      throws IOException {
    byte[] framed = Frame.wrap(idOf(topic, value.getSchema()), AvroBytes.encode(value));
    return new Letter(topic, key, framed, Map.of(Topics.TYPE_HEADER, type.getBytes(UTF_8)));
  }

  /**
   * Reads a value from a writer that we trust.
   *
   * @throws Unreadable if the bytes are at fault
   * @throws IOException if the registry is
   */
  public <T extends SpecificRecord> T decode(byte @Nullable [] value, Class<T> type)
      throws IOException {
    if (value == null) {
      throw new Unreadable("the record has no value");
    }
    Schema writer = schemaOf(value);
    try {
      return AvroBytes.decode(Frame.payload(value), writer, type);
    } catch (AvroTypeException e) {
      throw new Unreadable(
          "the value is no %s that this Cordon knows, and may take a newer one: %s"
              .formatted(type.getSimpleName(), e.getMessage()));
    } catch (RuntimeException e) {
      throw new Unreadable("the value is not a " + type.getSimpleName() + ": " + e.getMessage());
    }
  }

  /** Reads a value from a writer that we do not trust, after a check of its size and shape. */
  public <T extends SpecificRecord> T decodeForeign(byte @Nullable [] value, Class<T> type)
      throws IOException {
    ForeignAvro.read(schemaOf(bounded(value)), Frame.payload(bounded(value)));
    return decode(value, type);
  }

  /** A value that is there, and no larger than an event may be. */
  static byte[] bounded(byte @Nullable [] value) {
    if (value == null || value.length == 0) {
      throw new Unreadable("the record has no value");
    }
    if (value.length > MAX_EVENT_BYTES) {
      throw new Unreadable("the value is over the limit of " + MAX_EVENT_BYTES + " bytes");
    }
    return value;
  }

  /** The schema that a framed value was written with. */
  public Schema schemaOf(byte[] value) throws IOException {
    if (!Frame.isFramed(value)) {
      throw new Unreadable("the value is not Avro in Confluent's framing");
    }
    int id = Frame.schemaId(value);
    Schema schema = schemasById.get(id);
    if (schema == null) {
      schema = registry.find(id).orElseThrow(() -> new Unreadable("no schema has the id " + id));
      schemasById.put(id, schema);
    }
    return schema;
  }
}
