package dev.cordon.platform.kafka;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Letter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Reads topics as they stand, on the caller's thread, and can write nothing. It joins no group and
 * commits no offset, so the right to read a topic is all that it needs.
 */
public final class ReadOnlyBus implements Bus, AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  private final KafkaConsumer<byte[], byte[]> consumer;
  private final String brokers;
  private final Map<String, Map<Integer, Long>> ends = new HashMap<>();
  private final Map<String, Listener> followers = new HashMap<>();

  /** Takes any of a Kafka client's properties; it uses those that say how to connect. */
  public ReadOnlyBus(Map<String, String> properties) throws IOException {
    Map<String, Object> settings = new HashMap<>();
    settings.put("max.poll.records", 2000);
    settings.put("client.id", "cordon-reader-" + UUID.randomUUID());
    settings.put("max.partition.fetch.bytes", 4 << 20);
    settings.put("receive.buffer.bytes", -1);
    settings.put("fetch.max.wait.ms", 10);
    settings.put("default.api.timeout.ms", (int) PATIENCE.toMillis());
    settings.putAll(new ClientProperties(properties).connection());
    settings.put("enable.auto.commit", false);
    settings.put("allow.auto.create.topics", false);
    settings.put("enable.metrics.push", false);
    settings.put("auto.offset.reset", "none");
    brokers = properties.getOrDefault("bootstrap.servers", "");
    try {
      consumer =
          new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    } catch (KafkaException e) {
      throw failed(e);
    }
  }

  /**
   * Returns once the listener has had every letter up to {@link #ends}. What it throws ends that.
   */
  @Override
  public void follow(String topic, Map<Integer, Long> from, Listener listener) {
    try {
      read(topic, from, listener);
      followers.put(topic, listener);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  /** Says where a topic ends from now on. Whoever followed it to its last ends gets the rest. */
  public void moveEnds(String topic, Map<Integer, Long> later) throws IOException {
    Map<Integer, Long> earlier = ends.put(topic, later);
    Listener follower = followers.get(topic);
    if (earlier != null && follower != null) {
      read(topic, earlier, follower);
    }
  }

  private void read(String topic, Map<Integer, Long> from, Listener listener) throws IOException {
    Map<Integer, Long> last = ends(topic);
    Map<TopicPartition, Long> unread = new HashMap<>();
    starts(topic)
        .forEach(
            (partition, start) ->
                unread.put(
                    new TopicPartition(topic, partition),
                    Math.max(start, from.getOrDefault(partition, 0L))));
    try {
      consumer.assign(List.copyOf(unread.keySet()));
      unread.forEach(consumer::seek);
      for (long heard = System.nanoTime(); ; ) {
        List<TopicPartition> done =
            unread.keySet().stream()
                .filter(each -> consumer.position(each) >= last.getOrDefault(each.partition(), 0L))
                .toList();
        consumer.pause(done);
        done.forEach(unread::remove);
        if (unread.isEmpty()) {
          return;
        }
        if (System.nanoTime() - heard > 4 * PATIENCE.toNanos()) {
          throw new IOException("Kafka at " + brokers + " stopped giving " + topic);
        }
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(200))) {
          if (record.offset() < last.getOrDefault(record.partition(), 0L)) {
            listener.receive(KafkaRecords.received(record));
          }
          heard = System.nanoTime();
        }
      }
    } catch (KafkaException e) {
      throw failed(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted while reading " + topic, e);
    } finally {
      consumer.unsubscribe();
    }
  }

  /** The ends as they were when first asked for, so that reading a busy topic ends too. */
  @Override
  public Map<Integer, Long> ends(String topic) throws IOException {
    Map<Integer, Long> known = ends.get(topic);
    if (known == null) {
      known = offsets(topic, consumer::endOffsets);
      ends.put(topic, known);
    }
    return known;
  }

  @Override
  public Map<Integer, Long> starts(String topic) throws IOException {
    return offsets(topic, consumer::beginningOffsets);
  }

  @Override
  public void send(Letter letter) {
    throw readOnly();
  }

  @Override
  public void share(String topic, String group, Listener listener) {
    throw readOnly();
  }

  @Override
  public long cut(String topic, Instant before) {
    throw readOnly();
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }

  private Map<Integer, Long> offsets(
      String topic, Function<List<TopicPartition>, Map<TopicPartition, Long>> ask)
      throws IOException {
    try {
      List<PartitionInfo> partitions = consumer.partitionsFor(topic);
      if (partitions.isEmpty()) {
        throw new IOException("Kafka at " + brokers + " has no topic " + topic);
      }
      Map<Integer, Long> offsets = new HashMap<>();
      ask.apply(
              partitions.stream().map(each -> new TopicPartition(topic, each.partition())).toList())
          .forEach((partition, offset) -> offsets.put(partition.partition(), offset));
      return offsets;
    } catch (KafkaException e) {
      throw failed(e);
    }
  }

  private IOException failed(KafkaException failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    String advice =
        cause instanceof org.apache.kafka.common.errors.TimeoutException
            ? "; check the address and security.protocol"
            : "";
    return new IOException(
        "cannot read from Kafka at " + brokers + ": " + cause.getMessage() + advice, failure);
  }

  private static UnsupportedOperationException readOnly() {
    return new UnsupportedOperationException("this bus only reads");
  }
}
