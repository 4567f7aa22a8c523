package dev.cordon.platform.kafka;

import dev.cordon.schemas.Topics;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Makes Cordon's topics, and checks that the run log's partitions have not changed. */
public final class TopicAdmin implements AutoCloseable {
  /** Room for the largest record that an inbound topic takes, with our headers added. */
  static final int MAX_DEAD_LETTER_BYTES = 16 * 1024 * 1024;

  /** Each of the three would otherwise be the broker's default, and could drop records. */
  private static final Map<String, String> FOR_EVER =
      Map.of("retention.ms", "-1", "retention.bytes", "-1", "cleanup.policy", "delete");

  private static final Map<String, String> COMPACTED = Map.of("cleanup.policy", "compact");
  private static final Map<String, String> A_MONTH =
      Map.of("retention.ms", String.valueOf(Duration.ofDays(30).toMillis()));

  private final Admin admin;
  private final Map<String, Integer> partitions = new ConcurrentHashMap<>();

  TopicAdmin(Map<String, Object> configuration) {
    admin = Admin.create(configuration);
  }

  void setUp(Cluster cluster) throws IOException {
    List<NewTopic> topics = new ArrayList<>();
    topics.add(topic(Topics.RUNS, cluster.partitions(), FOR_EVER));
    topics.add(topic(Topics.OUTPUT, cluster.partitions(), FOR_EVER));
    topics.add(topic(Topics.EVIDENCE_INDEX, 1, FOR_EVER));
    topics.add(topic(Topics.FOLLOW_UPS, 1, FOR_EVER));
    topics.add(topic(Topics.CLOSED_RUNS, 1, COMPACTED));
    topics.add(topic(Topics.POLICIES, 1, COMPACTED));
    topics.add(
        topic(
            Topics.DEAD_LETTERS,
            1,
            Map.of("retention.ms", "-1", "max.message.bytes", "" + MAX_DEAD_LETTER_BYTES)));
    Stream.concat(
            Stream.of(
                Topics.TASKS,
                Topics.TASK_STATUS,
                Topics.APPROVAL_REQUESTS,
                Topics.APPROVAL_DECISIONS),
            cluster.nodes().stream().map(Topics::node))
        .forEach(name -> topics.add(topic(name, 1, A_MONTH)));

    Set<String> existing = await(admin.listTopics().names());
    keepRecords(
        topics.stream()
            .filter(topic -> existing.contains(topic.name()))
            .filter(topic -> List.of(FOR_EVER, COMPACTED).contains(topic.configs()))
            .toList());
    topics.removeIf(topic -> existing.contains(topic.name()));
    for (KafkaFuture<Void> made : admin.createTopics(topics).values().values()) {
      try {
        await(made);
      } catch (IOException e) {
        if (!(e.getCause() instanceof TopicExistsException)) {
          throw e; // Otherwise another service made it first.
        }
      }
    }
    for (String topic : List.of(Topics.RUNS, Topics.OUTPUT)) {
      if (partitionsOf(topic) != cluster.partitions()) {
        throw new IOException(
            "%s has %d partitions and cordon.partitions is %d; a run's order holds only while the count never changes"
                .formatted(topic, partitionsOf(topic), cluster.partitions()));
      }
    }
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

  /** Puts right the topics that were made or changed by hand in a way that would lose records. */
  private void keepRecords(List<NewTopic> topics) throws IOException {
    Map<ConfigResource, Map<String, String>> wanted = new HashMap<>();
    topics.forEach(
        topic ->
            wanted.put(
                new ConfigResource(ConfigResource.Type.TOPIC, topic.name()), topic.configs()));
    for (NewTopic topic : topics) {
      partitionsOf(topic.name()); // Another service may have made it a moment ago.
    }
    Map<ConfigResource, Config> described = await(admin.describeConfigs(wanted.keySet()).all());
    for (Map.Entry<ConfigResource, Map<String, String>> topic : wanted.entrySet()) {
      Config found = Objects.requireNonNull(described.get(topic.getKey()));
      // A value that is right only by the broker's default would change with that default.
      List<AlterConfigOp> changes =
          topic.getValue().entrySet().stream()
              .filter(setting -> !isSet(found.get(setting.getKey()), setting.getValue()))
              .map(setting -> new ConfigEntry(setting.getKey(), setting.getValue()))
              .map(entry -> new AlterConfigOp(entry, AlterConfigOp.OpType.SET))
              .toList();
      if (!changes.isEmpty()) {
        try {
          await(admin.incrementalAlterConfigs(Map.of(topic.getKey(), changes)).all());
        } catch (IOException e) {
          throw new IOException(
              "Kafka could drop evidence from %s; give that topic %s"
                  .formatted(topic.getKey().name(), topic.getValue()),
              e);
        }
      }
    }
  }

  private static boolean isSet(@Nullable ConfigEntry entry, String value) {
    return entry != null
        && entry.source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG
        && value.equals(entry.value());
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

  /** A topic that was just made takes a moment to reach every broker's metadata. */
  private int partitionsOf(String topic) throws IOException {
    for (int tries = 1; !partitions.containsKey(topic); tries++) {
      try {
        await(admin.describeTopics(List.of(topic)).allTopicNames())
            .forEach((name, found) -> partitions.put(name, found.partitions().size()));
      } catch (IOException e) {
        if (!(e.getCause() instanceof UnknownTopicOrPartitionException) || tries == 200) {
          throw e;
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
      }
    }
    return Objects.requireNonNull(partitions.get(topic));
  }

  /** Replication is the cluster's own default. */
  private static NewTopic topic(String name, int partitions, Map<String, String> configs) {
    return new NewTopic(name, Optional.of(partitions), Optional.empty()).configs(configs);
  }

  private static <T> T await(KafkaFuture<T> future) throws IOException {
    try {
      return future.get();
    } catch (ExecutionException e) {
      throw new IOException("Kafka: " + e.getMessage(), e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted while waiting for Kafka", e);
    }
  }
}
