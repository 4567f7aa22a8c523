package dev.cordon.schemas.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.Frame;
import dev.cordon.schemas.Topics;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a topic's values, which an older or a newer server may have written. The value is null for
 * a tombstone, and for a kind of {@code body} that is newer than this jar.
 */
public final class AvroDeserializer<T extends SpecificRecord> implements Deserializer<T> {
  private final RemoteRegistry registry;
  private final Class<T> type;
  private final Set<String> knownKinds;
  private final Map<Integer, Schema> writers = new ConcurrentHashMap<>();

  public AvroDeserializer(RemoteRegistry registry, Class<T> type) {
    this.registry = registry;
    this.type = type;
    this.knownKinds = kindsOf(SpecificData.get().getSchema(type));
  }

  @Override
  public @Nullable T deserialize(String topic, byte @Nullable [] value) {
    return value == null ? null : AvroBytes.decode(Frame.payload(value), writerOf(value), type);
  }

  @Override
  public @Nullable T deserialize(String topic, Headers headers, byte @Nullable [] value) {
    Header header = headers.lastHeader(Topics.TYPE_HEADER);
    String kind = header == null ? "" : new String(header.value(), UTF_8);
    boolean newer =
        value != null
            && !knownKinds.contains(kind)
            && writerOf(value).getName().equals(type.getSimpleName())
            && kindsOf(writerOf(value)).contains(kind);
    return newer ? null : deserialize(topic, value);
  }

  private Schema writerOf(byte[] value) {
    return writers.computeIfAbsent(Frame.schemaId(value), this::fetch);
  }

  private Schema fetch(int id) {
    try {
      return registry
          .find(id)
          .orElseThrow(() -> new SerializationException("no schema has the id " + id));
    } catch (IOException e) {
      throw new SerializationException(e.getMessage(), e);
    }
  }

  private static Set<String> kindsOf(Schema record) {
    Schema.Field body = record.getField("body");
    return body == null || !body.schema().isUnion()
        ? Set.of()
        : body.schema().getTypes().stream().map(Schema::getName).collect(Collectors.toSet());
  }
}
