package dev.cordon.platform.kafka;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.cloud.stream.config.ListenerContainerCustomizer;
import org.springframework.kafka.KafkaException;
import org.springframework.kafka.listener.AbstractMessageListenerContainer;
import org.springframework.kafka.listener.CommonContainerStoppingErrorHandler;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.MessageListenerContainer;
import org.springframework.kafka.support.TopicPartitionOffset;

/** Sets up the binder's listener containers: where they start, and that they never skip. */
final class Containers
    implements ListenerContainerCustomizer<AbstractMessageListenerContainer<?, ?>> {

  /** A listener gave a record back because the process is stopping. */
  static final class Stopping extends RuntimeException {
    Stopping() {
      super("stopping; the record will be delivered again", null, false, false);
    }
  }

  private final Map<String, Map<Integer, Long>> starts = new ConcurrentHashMap<>();

  void startAt(String group, Map<Integer, Long> offsets) {
    starts.put(group, offsets);
  }

  @Override
  public void configure(
      AbstractMessageListenerContainer<?, ?> container, String topic, String group) {
    ContainerProperties properties = container.getContainerProperties();
    properties.setSyncCommits(false);
    container.setCommonErrorHandler(new StopOnRecord());
    Map<Integer, Long> from = starts.get(group);
    if (from != null) {
      for (TopicPartitionOffset partition :
          Objects.requireNonNull(properties.getTopicPartitions())) {
        Objects.requireNonNull(partition)
            .setOffset(from.getOrDefault(partition.getPartition(), 0L));
      }
    }
  }

  /** Stops rather than moves past a record. A failed poll, which skips nothing, is tried again. */
  private static final class StopOnRecord extends CommonContainerStoppingErrorHandler {
    private static final Logger LOG = LoggerFactory.getLogger(Containers.class);

    StopOnRecord() {
      setLogLevel(KafkaException.Level.DEBUG);
    }

    @Override
    public void handleOtherException(
        Exception thrown,
        Consumer<?, ?> consumer,
        MessageListenerContainer container,
        boolean batch) {
      LOG.warn("Cannot read from Kafka; trying again", thrown);
      LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
    }
  }
}
