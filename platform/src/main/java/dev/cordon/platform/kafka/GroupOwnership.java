package dev.cordon.platform.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.duty.Ownership;
import dev.cordon.platform.duty.Threads;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.run.RunId;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.utils.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ownership by a consumer group that reads nothing. Kafka deals the run log's partitions to a
 * service's replicas: each owns the runs of its partitions, and the one with the first leads.
 */
public final class GroupOwnership implements Ownership, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(GroupOwnership.class);
  private static final Duration LEAVING = Duration.ofSeconds(3);

  private final int partitions;
  private final Set<Integer> held = new ConcurrentSkipListSet<>();
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final Thread thread;
  private volatile boolean closed;

  /**
   * Joins the group in the background, and owns nothing until then.
   *
   * @param failover how long after a replica's last sign of life the others take its runs
   */
  public GroupOwnership(
      Map<String, String> client, String group, int partitions, Duration failover) {
    this.partitions = partitions;
    Map<String, Object> settings = new HashMap<>(client);
    settings.keySet().removeIf(name -> name.startsWith("group."));
    settings.putAll(membership(failover));
    settings.put("group.id", group);
    settings.put("enable.auto.commit", false);
    settings.put("allow.auto.create.topics", false);
    settings.put("enable.metrics.push", false);
    // A replica that comes or goes then moves only the partitions that must move.
    settings.put("partition.assignment.strategy", CooperativeStickyAssignor.class.getName());
    consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    thread = Threads.named("ownership").newThread(this::stayInGroup);
    thread.start();
  }

  /**
   * How a replica is a member of any group. In the classic protocol the client sets the time-out. A
   * member hears by its heartbeat that another has left, so heartbeats are frequent.
   */
  static Map<String, String> membership(Duration failover) {
    return Map.of(
        "group.protocol", "classic",
        "session.timeout.ms", String.valueOf(failover.toMillis()),
        "heartbeat.interval.ms", String.valueOf(Math.min(500, failover.toMillis() / 4)));
  }

  /** By the hash with which Kafka's producer places a key. */
  @Override
  public boolean owns(RunId run) {
    return held.contains(Utils.toPositive(Utils.murmur2(run.value().getBytes(UTF_8))) % partitions);
  }

  @Override
  public boolean leads() {
    return held.contains(0);
  }

  /** Leaves the group, so that the others need not wait for the time-out. */
  @Override
  public void close() {
    closed = true;
    consumer.wakeup();
    try {
      thread.join(2 * LEAVING.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void stayInGroup() {
    consumer.subscribe(List.of(Topics.RUNS), new Deals());
    while (!closed) {
      try {
        consumer.poll(Duration.ofSeconds(1));
      } catch (RuntimeException e) {
        if (!closed) {
          LOG.warn("Cannot stay in the group of replicas; trying again", e);
          LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
        }
      }
    }
    held.clear();
    consumer.close(CloseOptions.timeout(LEAVING));
  }

  private final class Deals implements ConsumerRebalanceListener {
    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> added) {
      consumer.pause(added);
      if (held.addAll(numbers(added))) {
        LOG.info("This replica owns the runs of partitions {}", held);
      }
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> taken) {
      if (held.removeAll(numbers(taken))) {
        LOG.info("This replica owns the runs of partitions {}", held);
      }
    }

    private static List<Integer> numbers(Collection<TopicPartition> partitions) {
      return partitions.stream().map(TopicPartition::partition).toList();
    }
  }
}
