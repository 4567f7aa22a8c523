package dev.cordon.platform.kafka;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.duty.Threads;
import dev.cordon.platform.health.Holdups;
import dev.cordon.platform.log.Freshness;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.cloud.stream.binder.Binding;
import org.springframework.cloud.stream.binder.ExtendedConsumerProperties;
import org.springframework.cloud.stream.binder.kafka.KafkaMessageChannelBinder;
import org.springframework.cloud.stream.binder.kafka.properties.KafkaConsumerProperties;
import org.springframework.integration.channel.DirectChannel;
import org.springframework.kafka.listener.ContainerProperties.AckMode;
import org.springframework.messaging.MessageChannel;

/**
 * The bus, as Spring Cloud Stream bindings. They are declared here in code, once, because the
 * binder's defaults break the log's rules: it sends without waiting, and drops a record that keeps
 * failing.
 */
public final class StreamBus implements Bus, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(StreamBus.class);
  private static final long LONGEST_PAUSE_MS = 10_000;
  private static final Duration LEISURE = Duration.ofMillis(100);
  private static final String FOLLOWER = "follower-";

  /**
   * How many records a listener has still to take.
   *
   * @param reader its consumer group, or {@code follower} if it is in none
   */
  public record Lag(String topic, String reader, long records) {}

  private final KafkaMessageChannelBinder binder;
  private final Containers containers;
  private final TopicAdmin admin;
  private final Outgoing outgoing;
  private final List<Binding<MessageChannel>> inputs = new CopyOnWriteArrayList<>();
  private final Set<Thread> listening = new HashSet<>();
  private final List<Reader> readers = new CopyOnWriteArrayList<>();
  private final AtomicInteger followers = new AtomicInteger();
  private final Holdups holdups = new Holdups(InstantSource.system());
  private volatile Map<String, String> membership;
  private volatile Freshness freshness = Freshness.ALWAYS;
  private volatile boolean closed;

  /**
   * @param member the lasting name of a process with no replicas, so that after a crash it gets its
   *     partitions back without waiting for its old session to time out
   */
  StreamBus(
      KafkaMessageChannelBinder binder, Containers containers, TopicAdmin admin, String member) {
    this.binder = binder;
    this.containers = containers;
    this.admin = admin;
    membership = Map.of("group.instance.id", member, "session.timeout.ms", "15000");
    binder.addConsumerConfigCustomizer(
        (consumer, binding, topic) -> {
          if (binding.startsWith(FOLLOWER)) {
            consumer.remove("group.id");
          }
        });
    outgoing = new Outgoing(binder);
  }

  @Override
  public void send(Letter letter) throws IOException {
    outgoing.send(List.of(letter));
  }

  @Override
  public void sendAll(List<Letter> letters) throws IOException {
    outgoing.send(letters);
  }

  /** A follower is in no group, so the right to read its topic is all that it needs. */
  @Override
  public void follow(String topic, Map<Integer, Long> from, Listener listener) {
    KafkaConsumerProperties kafka = new KafkaConsumerProperties();
    kafka.setAutoRebalanceEnabled(false);
    kafka.setAckMode(AckMode.MANUAL); // And never acknowledged: the listener stores its own place.
    Reader reader = Reader.following(topic, from);
    Listener onward =
        received -> {
          // Kafka's client goes back when it finds its place gone, and a fold must not.
          if (received.offset() >= reader.next(received.partition())) {
            listener.receive(received);
            reader.moveTo(received.partition(), received.offset() + 1);
          }
        };
    bind(
        reader,
        FOLLOWER + followers.incrementAndGet(),
        kafka,
        batch -> batch.forEach(received -> deliver(reader, received, onward)));
  }

  @Override
  public void share(String topic, String group, Listener listener) {
    share(Reader.sharing(topic, group, Duration.ZERO), listener);
  }

  @Override
  public void shareAtLeisure(String topic, String group, Listener listener) {
    share(Reader.sharing(topic, group, LEISURE), listener);
  }

  private void share(Reader reader, Listener listener) {
    KafkaConsumerProperties kafka = new KafkaConsumerProperties();
    kafka.setAckMode(AckMode.TIME);
    kafka.setAckTime(Duration.ofSeconds(1));
    kafka.setConfiguration(membership);
    bind(
        reader,
        reader.name(),
        kafka,
        batch -> {
          Received first = batch.get(0);
          reader.moveTo(first.partition(), first.offset());
          deliver(reader, first, unused -> freshness.catchUp());
          for (Received received : batch) {
            reader.moveTo(received.partition(), received.offset());
            deliver(reader, received, listener);
            reader.moveTo(received.partition(), received.offset() + 1);
          }
          deliver(reader, batch.get(batch.size() - 1), unused -> listener.settle());
        });
  }

  /**
   * Says, before any topic is shared, that this process is one of several replicas. Its place in a
   * group then goes to another as soon as it stops, or {@code failover} after it dies. And a
   * listener knows all that was acknowledged before its record was written.
   */
  public void shareAmongReplicas(Duration failover, Freshness state) {
    membership = GroupOwnership.membership(failover);
    freshness = state;
  }

  /** How far behind each listener is. It asks Kafka where the topics end. */
  public List<Lag> lags() throws IOException {
    List<Lag> lags = new ArrayList<>();
    for (Reader reader : readers) {
      lags.add(new Lag(reader.topic(), reader.name(), reader.lag(ends(reader.topic()))));
    }
    return lags;
  }

  /** The records that listeners have in hand. */
  public Holdups holdups() {
    return holdups;
  }

  List<Reader> readers() {
    return readers;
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

  /**
   * Stops every listener. A batch that one has not finished is delivered again after the next
   * start.
   */
  public void stopListening() {
    synchronized (listening) {
      closed = true;
      listening.forEach(Thread::interrupt);
    }
    // All at once, since each waits for its fetch to be answered.
    ThreadFactory threads = Threads.named("unbind");
    inputs.stream()
        .map(
            input ->
                CompletableFuture.runAsync(input::unbind, task -> threads.newThread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
    inputs.clear();
  }

  @Override
  public void close() {
    stopListening();
    outgoing.close();
  }

  private synchronized void bind(
      Reader reader,
      String group,
      KafkaConsumerProperties kafka,
      Consumer<List<Received>> batches) {
    containers.expect(group, reader);
    kafka.setStartOffset(KafkaConsumerProperties.StartOffset.earliest);
    kafka.setConverterBeanName(Messages.BEAN);
    kafka.setPollTimeout(1000);
    ExtendedConsumerProperties<KafkaConsumerProperties> properties =
        new ExtendedConsumerProperties<>(kafka);
    properties.populateBindingName(group + "-in");
    properties.setMaxAttempts(1);
    properties.setBatchMode(true);
    properties.setUseNativeDecoding(true);
    properties.setInstanceCount(1);
    properties.setInstanceIndex(0);
    DirectChannel in = new DirectChannel();
    in.subscribe(message -> batches.accept(Messages.batchOf(message)));
    inputs.add(binder.bindConsumer(reader.topic(), group, in, properties));
    readers.add(reader);
  }

  /** Returns only when the listener has taken the record, and throws only at shutdown. */
  private void deliver(Reader reader, Received received, Listener listener) {
    synchronized (listening) {
      listening.add(Thread.currentThread());
    }
    try (Holdups.Hold hold = holdups.hold(reader.name(), received)) {
      for (long pause = 100; !closed; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
        try {
          listener.receive(received);
          return;
        } catch (IOException | RuntimeException e) {
          if (!closed) {
            hold.failed();
            LOG.error(
                "Stopped at {}, and will try it again: {}", received.origin(), e.getMessage(), e);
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
