package dev.cordon.platform.kafka;

import dev.cordon.platform.bus.Letter;
import dev.cordon.schemas.Topics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.stream.binder.Binding;
import org.springframework.cloud.stream.binder.ExtendedProducerProperties;
import org.springframework.cloud.stream.binder.kafka.KafkaMessageChannelBinder;
import org.springframework.cloud.stream.binder.kafka.properties.KafkaProducerProperties;
import org.springframework.cloud.stream.config.ProducerMessageHandlerCustomizer;
import org.springframework.integration.channel.DirectChannel;
import org.springframework.integration.channel.NullChannel;
import org.springframework.integration.expression.FunctionExpression;
import org.springframework.integration.kafka.outbound.KafkaProducerMessageHandler;
import org.springframework.integration.kafka.support.KafkaIntegrationHeaders;
import org.springframework.messaging.Message;
import org.springframework.messaging.MessageChannel;
import org.springframework.messaging.MessageHandler;
import org.springframework.messaging.MessagingException;

/** A process's one output binding. No send returns before the brokers have stored its letters. */
final class Outgoing implements AutoCloseable {
  private static final long DELIVERY_MS = 30_000;

  /** Travels with a message, and is given the producer's answer before the channel returns. */
  private static final class Receipt {
    @Nullable Future<?> stored;
  }

  private final DirectChannel channel = new DirectChannel();
  private final Binding<MessageChannel> binding;

  Outgoing(KafkaMessageChannelBinder binder) {
    ProducerMessageHandlerCustomizer<MessageHandler> customizer =
        (handler, topic) -> configure((KafkaProducerMessageHandler<?, ?>) handler);
    binder.setProducerMessageHandlerCustomizer(customizer);
    KafkaProducerProperties kafka = new KafkaProducerProperties();
    kafka.setCloseTimeout(2);
    kafka.setConfiguration(
        Map.of(
            "acks", "all",
            "enable.idempotence", "true",
            "linger.ms", "0",
            "max.block.ms", "10000",
            "request.timeout.ms", "10000",
            "delivery.timeout.ms", String.valueOf(DELIVERY_MS),
            "max.request.size", String.valueOf(TopicAdmin.MAX_DEAD_LETTER_BYTES)));
    ExtendedProducerProperties<KafkaProducerProperties> properties =
        new ExtendedProducerProperties<>(kafka);
    properties.populateBindingName("cordon-out");
    properties.setUseNativeEncoding(true);
    binding = binder.bindProducer(Topics.OUTPUT, channel, properties);
  }

  void send(List<Letter> letters) throws IOException {
    List<Future<?>> answers = new ArrayList<>();
    for (Letter letter : letters) {
      Receipt receipt = new Receipt();
      try {
        channel.send(Messages.of(letter, receipt));
      } catch (MessagingException e) {
        throw notTaken(letter, e);
      }
      answers.add(Objects.requireNonNull(receipt.stored, "the binding gave no receipt"));
    }
    for (int i = 0; i < letters.size(); i++) {
      try {
        answers.get(i).get(DELIVERY_MS + 5000, TimeUnit.MILLISECONDS);
      } catch (ExecutionException | TimeoutException e) {
        throw notTaken(letters.get(i), e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw notTaken(letters.get(i), e);
      }
    }
  }

  @Override
  public void close() {
    binding.unbind();
  }

  private static void configure(KafkaProducerMessageHandler<?, ?> handler) {
    handler.setTopicExpression(
        new FunctionExpression<Message<?>>(it -> Messages.letterOf(it).topic()));
    handler.setSendFailureChannel(new NullChannel()); // The sender hears of it by its receipt.
    handler.setFuturesChannel(
        (answer, timeout) -> {
          Receipt receipt =
              answer.getHeaders().get(KafkaIntegrationHeaders.FUTURE_TOKEN, Receipt.class);
          Objects.requireNonNull(receipt).stored = (Future<?>) answer.getPayload();
          return true;
        });
  }

  private static IOException notTaken(Letter letter, Exception cause) {
    return new IOException("Kafka did not take a record for " + letter.topic(), cause);
  }
}
