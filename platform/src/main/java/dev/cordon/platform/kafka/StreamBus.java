package dev.cordon.platform.kafka;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.bus.Received;
import dev.cordon.schemas.Topics;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.cloud.stream.binder.Binding;
import org.springframework.cloud.stream.binder.ExtendedConsumerProperties;
import org.springframework.cloud.stream.binder.ExtendedProducerProperties;
import org.springframework.cloud.stream.binder.kafka.KafkaMessageChannelBinder;
import org.springframework.cloud.stream.binder.kafka.properties.KafkaConsumerProperties;
import org.springframework.cloud.stream.binder.kafka.properties.KafkaProducerProperties;
import org.springframework.integration.channel.DirectChannel;
import org.springframework.kafka.listener.ContainerProperties.AckMode;
import org.springframework.messaging.MessageChannel;
import org.springframework.messaging.MessagingException;

/**
 * The bus, as Spring Cloud Stream bindings. They are declared here in code, once, because the
 * binder's defaults break the log's rules: it sends without waiting, and drops a record that keeps
 * failing.
 */
public final class StreamBus implements Bus, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(StreamBus.class);
  private static final long LONGEST_PAUSE_MS = 10_000;

  private final KafkaMessageChannelBinder binder;
  private final Containers containers;
  private final TopicAdmin admin;
  private final String member;
  private final DirectChannel out = new DirectChannel();
  private final Binding<MessageChannel> output;
  private final List<Binding<MessageChannel>> inputs = new CopyOnWriteArrayList<>();
  private final Set<Thread> listening = new HashSet<>();
  private volatile boolean closed;

  /**
   * @param member this process's lasting name in consumer groups, so that after a crash it gets its
   *     partitions back without waiting for its old session to time out
   */
  StreamBus(
      KafkaMessageChannelBinder binder, Containers containers, TopicAdmin admin, String member) {
    this.binder = binder;
    this.containers = containers;
    this.admin = admin;
    this.member = member;
    KafkaProducerProperties kafka = new KafkaProducerProperties();
    kafka.setSync(true);
    kafka.setUseTopicHeader(true);
    kafka.setCloseTimeout(2);
    kafka.setConfiguration(
        Map.of(
            "acks", "all",
            "enable.idempotence", "true",
            "linger.ms", "0",
            "max.block.ms", "10000",
            "request.timeout.ms", "10000",
            "delivery.timeout.ms", "20000",
            "max.request.size", String.valueOf(TopicAdmin.MAX_DEAD_LETTER_BYTES)));
    ExtendedProducerProperties<KafkaProducerProperties> properties =
        new ExtendedProducerProperties<>(kafka);
    properties.populateBindingName("cordon-out");
    properties.setUseNativeEncoding(true);
    output = binder.bindProducer(Topics.OUTPUT, out, properties);
  }

  @Override
  public void send(Letter letter) throws IOException {
    try {
      out.send(Messages.of(letter));
    } catch (MessagingException e) {
      throw new IOException("Kafka did not take a record for " + letter.topic(), e);
    }
  }

  @Override
  public void follow(String topic, Map<Integer, Long> from, Listener listener) {
    String group = "cordon-reader-" + member + "-" + inputs.size();
    containers.startAt(group, from);
    KafkaConsumerProperties kafka = new KafkaConsumerProperties();
    kafka.setAutoRebalanceEnabled(false);
    kafka.setAckMode(AckMode.MANUAL); // And never acknowledged: the listener stores its own place.
    bind(topic, group, kafka, listener);
  }

  @Override
  public void share(String topic, String group, Listener listener) {
    KafkaConsumerProperties kafka = new KafkaConsumerProperties();
    kafka.setAckMode(AckMode.TIME);
    kafka.setAckTime(Duration.ofSeconds(1));
    kafka.setConfiguration(Map.of("group.instance.id", member, "session.timeout.ms", "15000"));
    bind(topic, group, kafka, listener);
  }

  @Override
  public Map<Integer, Long> ends(String topic) throws IOException {
    return admin.ends(topic);
  }

  @Override
  public Map<Integer, Long> starts(String topic) throws IOException {
    return admin.starts(topic);
  }

  @Override
  public long cut(String topic, Instant before) throws IOException {
    return admin.cut(topic, before);
  }

  /** Stops every listener. What one has not finished is delivered again after the next start. */
  public void stopListening() {
    synchronized (listening) {
      closed = true;
      listening.forEach(Thread::interrupt);
    }
    inputs.parallelStream().forEach(Binding::unbind);
    inputs.clear();
  }

  @Override
  public void close() {
    stopListening();
    output.unbind();
  }

  private synchronized void bind(
      String topic, String group, KafkaConsumerProperties kafka, Listener listener) {
    kafka.setStartOffset(KafkaConsumerProperties.StartOffset.earliest);
    kafka.setConverterBeanName(Messages.BEAN);
    kafka.setPollTimeout(1000);
    ExtendedConsumerProperties<KafkaConsumerProperties> properties =
        new ExtendedConsumerProperties<>(kafka);
    properties.populateBindingName(group + "-in");
    properties.setMaxAttempts(1);
    properties.setUseNativeDecoding(true);
    properties.setInstanceCount(1);
    properties.setInstanceIndex(0);
    DirectChannel in = new DirectChannel();
    in.subscribe(
        message ->
            deliver(KafkaRecords.received((ConsumerRecord<?, ?>) message.getPayload()), listener));
    inputs.add(binder.bindConsumer(topic, group, in, properties));
  }

  /** Returns only when the listener has taken the record, and throws only at shutdown. */
  private void deliver(Received received, Listener listener) {
    synchronized (listening) {
      listening.add(Thread.currentThread());
    }
    try {
      for (long pause = 100; !closed; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
        try {
          listener.receive(received);
          return;
        } catch (IOException | RuntimeException e) {
          if (!closed) {
            LOG.error("Stopped at {}, and will try it again", received.origin(), e);
            Thread.sleep(pause);
          }
        }
      }
    } catch (InterruptedException stopping) {
      LOG.debug("Interrupted at {}", received.origin());
    } finally {
      synchronized (listening) {
        listening.remove(Thread.currentThread());
        Thread.interrupted(); // The interrupt was for the listener, not for Kafka's client.
      }
    }
    throw new Containers.Stopping();
  }
}
