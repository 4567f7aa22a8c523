package dev.cordon.platform.kafka;

import static dev.cordon.platform.kafka.Admins.await;

import dev.cordon.platform.door.TopicPlan;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;

/** What a running process asks of Kafka about topics. It makes none, and changes no setting. */
public final class TopicAdmin implements AutoCloseable {
  static final int MAX_DEAD_LETTER_BYTES = TopicPlan.MAX_DEAD_LETTER_BYTES;

  private final Admin admin;
  private final Map<String, Integer> partitions = new ConcurrentHashMap<>();

  TopicAdmin(ClientProperties client) throws IOException {
    admin = Admins.open(client, Duration.ofSeconds(20));
  }

  /** Fails unless the topic is there for this login, with the partitions that it should have. */
  void check(TopicPlan topic) throws IOException {
    TopicSetup.checkPartitions(topic, partitionsOf(topic.name()));
  }

  /** Fails if a topic has a setting by which Kafka could drop evidence. */
  void checkSettings(List<TopicPlan> topics) throws IOException {
    Map<String, Config> found = Admins.settings(admin, topics);
    for (TopicPlan topic : topics) {
      Config config = Objects.requireNonNull(found.get(topic.name()));
      if (!TopicSetup.unset(config, topic.required()).isEmpty()) {
        throw new NotSetUp(
            "Kafka could drop evidence from %s, which needs %s"
                .formatted(topic.name(), new TreeMap<>(topic.required())));
      }
    }
  }

  /** A topic's partitions, without their leaders, which a client finds for itself. */
  List<PartitionInfo> partitions(String topic) throws IOException {
    return IntStream.range(0, partitionsOf(topic))
        .mapToObj(number -> new PartitionInfo(topic, number, null, new Node[0], new Node[0]))
        .toList();
  }

  Map<Integer, Long> ends(String topic) throws IOException {
    return offsets(topic, OffsetSpec.latest());
  }

  Map<Integer, Long> starts(String topic) throws IOException {
    return offsets(topic, OffsetSpec.earliest());
  }

  /** The ends are asked for first, so that a record which comes meanwhile is never cut. */
  long cut(String topic, Instant before) throws IOException {
    Map<Integer, Long> ends = ends(topic);
    Map<Integer, Long> starts = starts(topic);
    Map<Integer, Long> firstKept = offsets(topic, OffsetSpec.forTimestamp(before.toEpochMilli()));
    Map<TopicPartition, RecordsToDelete> cuts = new HashMap<>();
    long records = 0;
    for (Map.Entry<Integer, Long> end : ends.entrySet()) {
      long found = firstKept.getOrDefault(end.getKey(), 0L);
      long offset = found < 0 ? end.getValue() : found;
      long count = offset - starts.getOrDefault(end.getKey(), 0L);
      if (count > 0) {
        cuts.put(new TopicPartition(topic, end.getKey()), RecordsToDelete.beforeOffset(offset));
        records += count;
      }
    }
    await(admin.deleteRecords(cuts).all());
    return records;
  }

  private Map<Integer, Long> offsets(String topic, OffsetSpec which) throws IOException {
    Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
    for (int partition = 0; partition < partitionsOf(topic); partition++) {
      wanted.put(new TopicPartition(topic, partition), which);
    }
    Map<Integer, Long> ends = new HashMap<>();
    await(admin.listOffsets(wanted).all())
        .forEach((partition, end) -> ends.put(partition.partition(), end.offset()));
    return ends;
  }

  @Override
  public void close() {
    admin.close(Duration.ofSeconds(1));
  }

  private int partitionsOf(String topic) throws IOException {
    Integer known = partitions.get(topic);
    if (known == null) {
      known = Admins.describe(admin, topic).partitions().size();
      partitions.put(topic, known);
    }
    return known;
  }
}
