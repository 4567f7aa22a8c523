package dev.cordon.platform.kafka;

import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.bus.Received;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;

/** Kafka's records as letters, with nothing added or interpreted. It needs no Spring. */
final class KafkaRecords {
  private KafkaRecords() {}

  static Received received(ConsumerRecord<?, ?> record) {
    Map<String, byte[]> headers = new LinkedHashMap<>();
    for (Header header : record.headers()) {
      headers.put(header.key(), Objects.requireNonNullElse(header.value(), new byte[0]));
    }
    return new Received(
        new Letter(record.topic(), (byte[]) record.key(), (byte[]) record.value(), headers),
        record.partition(),
        record.offset(),
        Instant.ofEpochMilli(record.timestamp()));
  }
}
