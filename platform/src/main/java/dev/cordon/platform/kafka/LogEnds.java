package dev.cordon.platform.kafka;

import dev.cordon.platform.log.Freshness;
import dev.cordon.platform.log.Rounds;
import dev.cordon.schemas.Topics;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Asks where the topics of state end, with one request to each broker, and waits until this
 * process's followers are there.
 */
public final class LogEnds implements Freshness, AutoCloseable {
  /** Not output, which is bulky, and whose readers wait for the chunks that an event counts. */
  private static final Set<String> STATE =
      Set.of(
          Topics.RUNS,
          Topics.CLOSED_RUNS,
          Topics.EVIDENCE_INDEX,
          Topics.POLICIES,
          Topics.IDENTITIES,
          Topics.FLEET,
          Topics.SERVICE_STATE);

  private final Rounds rounds = new Rounds(this::round);
  private final StreamBus bus;
  private final KafkaConsumer<byte[], byte[]> consumer;

  public LogEnds(StreamBus bus, ClientProperties client) {
    this.bus = bus;
    Map<String, Object> settings = new HashMap<>(client.values());
    settings.keySet().removeIf(name -> name.startsWith("group."));
    settings.put("enable.auto.commit", false);
    settings.put("allow.auto.create.topics", false);
    settings.put("enable.metrics.push", false);
    settings.put("request.timeout.ms", 5000); // A broker that went silent may have a successor.
    consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  @Override
  public void catchUp(Duration patience) throws IOException, InterruptedException {
    rounds.catchUp(patience);
  }

  @Override
  public void close() {
    rounds.close();
    synchronized (this) {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  private void round(Duration patience) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    List<Reader> followers =
        bus.readers().stream()
            .filter(reader -> reader.follows() && STATE.contains(reader.topic()))
            .toList();
    Map<String, Map<Integer, Long>> ends = ends(followers, patience);
    for (Reader follower : followers) {
      follower.await(ends.getOrDefault(follower.topic(), Map.of()), deadline);
    }
  }

  private synchronized Map<String, Map<Integer, Long>> ends(
      List<Reader> followers, Duration patience) throws IOException {
    try {
      List<TopicPartition> partitions = new ArrayList<>();
      for (Reader follower : followers) {
        follower
            .partitions()
            .forEach(number -> partitions.add(new TopicPartition(follower.topic(), number)));
      }
      Map<String, Map<Integer, Long>> ends = new HashMap<>();
      consumer
          .endOffsets(partitions, patience)
          .forEach(
              (where, end) ->
                  ends.computeIfAbsent(where.topic(), unused -> new HashMap<>())
                      .put(where.partition(), end));
      return ends;
    } catch (KafkaException e) {
      throw new IOException("Kafka does not say where its topics end: " + e.getMessage(), e);
    }
  }
}
