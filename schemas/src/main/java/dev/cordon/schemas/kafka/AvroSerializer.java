package dev.cordon.schemas.kafka;

import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.Frame;
import dev.cordon.schemas.Topics;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serializer;

/**
 * Writes a task or an answer in Confluent's framing. If the jar and the server differ in version,
 * it adds its schema to the topic's subject, as whoever writes an inbound topic may.
 */
public final class AvroSerializer<T extends SpecificRecord> implements Serializer<T> {
  private record Use(String topic, Schema schema) {}

  private final RemoteRegistry registry;
  private final Map<Use, Integer> ids = new ConcurrentHashMap<>();

  public AvroSerializer(RemoteRegistry registry) {
    this.registry = registry;
  }

  @Override
  public byte[] serialize(String topic, T value) {
    int id = ids.computeIfAbsent(new Use(topic, value.getSchema()), this::idOf);
    return Frame.wrap(id, AvroBytes.encode(value));
  }

  private int idOf(Use use) {
    String subject = Topics.subject(use.topic());
    try {
      Optional<Integer> known = registry.lookUp(subject, use.schema());
      return known.isPresent() ? known.get() : registry.register(subject, use.schema());
    } catch (IOException e) {
      throw new SerializationException(e.getMessage(), e);
    }
  }
}
