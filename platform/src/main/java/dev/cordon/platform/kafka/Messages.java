package dev.cordon.platform.kafka;

import dev.cordon.platform.bus.Letter;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.support.KafkaHeaderMapper;
import org.springframework.kafka.support.KafkaHeaders;
import org.springframework.kafka.support.KafkaNull;
import org.springframework.kafka.support.converter.RecordMessageConverter;
import org.springframework.messaging.Message;
import org.springframework.messaging.MessageHeaders;
import org.springframework.messaging.support.GenericMessage;

/**
 * Letters as Spring messages, with nothing added or interpreted. Spring's own conversion would
 * write headers of its own, and parse those of strangers.
 */
final class Messages implements RecordMessageConverter, KafkaHeaderMapper {
  static final String BEAN = "cordonMessages";
  private static final String LETTER = "cordon_letter";

  static Message<?> of(Letter letter) {
    Map<String, Object> headers = new HashMap<>();
    headers.put(LETTER, letter);
    headers.put(KafkaHeaders.TOPIC, letter.topic());
    if (letter.key() != null) {
      headers.put(KafkaHeaders.KEY, letter.key());
    }
    return new GenericMessage<>(
        letter.value() == null ? KafkaNull.INSTANCE : letter.value(), headers);
  }

  @Override
  public Message<?> toMessage(
      ConsumerRecord<?, ?> record,
      @Nullable Object acknowledgment,
      @Nullable Object consumer,
      @Nullable Type payloadType) {
    return new GenericMessage<>(record);
  }

  @Override
  public ProducerRecord<?, ?> fromMessage(Message<?> message, @Nullable String defaultTopic) {
    throw new UnsupportedOperationException("only input bindings use this converter");
  }

  @Override
  public void fromHeaders(MessageHeaders headers, Headers target) {
    Objects.requireNonNull(headers.get(LETTER, Letter.class)).headers().forEach(target::add);
  }

  @Override
  public void toHeaders(Headers source, Map<String, Object> target) {
    // Listeners get the whole record as the payload.
  }
}
