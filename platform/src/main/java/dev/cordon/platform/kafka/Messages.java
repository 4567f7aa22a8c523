package dev.cordon.platform.kafka;

import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.bus.Received;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;
import org.springframework.integration.kafka.support.KafkaIntegrationHeaders;
import org.springframework.kafka.support.Acknowledgment;
import org.springframework.kafka.support.KafkaHeaderMapper;
import org.springframework.kafka.support.KafkaHeaders;
import org.springframework.kafka.support.KafkaNull;
import org.springframework.kafka.support.converter.BatchMessageConverter;
import org.springframework.messaging.Message;
import org.springframework.messaging.MessageHeaders;
import org.springframework.messaging.support.GenericMessage;

/**
 * Letters as Spring messages, with nothing added or interpreted. Spring's own conversion would
 * write headers of its own, and parse those of strangers.
 */
final class Messages implements BatchMessageConverter, KafkaHeaderMapper {
  static final String BEAN = "cordonMessages";
  private static final String LETTER = "cordon_letter";

  static Message<?> of(Letter letter, Object receipt) {
    Map<String, Object> headers = new HashMap<>();
    headers.put(LETTER, letter);
    headers.put(KafkaIntegrationHeaders.FUTURE_TOKEN, receipt);
    if (letter.key() != null) {
      headers.put(KafkaHeaders.KEY, letter.key());
    }
    return new GenericMessage<>(
        letter.value() == null ? KafkaNull.INSTANCE : letter.value(), headers);
  }

  static Letter letterOf(Message<?> message) {
    return Objects.requireNonNull(message.getHeaders().get(LETTER, Letter.class));
  }

  /** What one poll gave an input binding. */
  static List<Received> batchOf(Message<?> message) {
    return ((List<?>) message.getPayload()).stream().map(Received.class::cast).toList();
  }

  @Override
  public Message<?> toMessage(
      List<ConsumerRecord<?, ?>> records,
      @Nullable Acknowledgment acknowledgment,
      @Nullable Consumer<?, ?> consumer,
      @Nullable Type payloadType) {
    return new GenericMessage<>(records.stream().map(KafkaRecords::received).toList());
  }

  @Override
  public List<ProducerRecord<?, ?>> fromMessage(Message<?> message, @Nullable String defaultTopic) {
    throw new UnsupportedOperationException("only input bindings use this converter");
  }

  @Override
  public void fromHeaders(MessageHeaders headers, Headers target) {
    Objects.requireNonNull(headers.get(LETTER, Letter.class)).headers().forEach(target::add);
  }

  @Override
  public void toHeaders(Headers source, Map<String, Object> target) {
    // Listeners get whole records as the payload.
  }
}
