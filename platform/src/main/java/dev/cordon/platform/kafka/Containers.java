package dev.cordon.platform.kafka;

import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.common.TopicPartition;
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

  private final Map<String, Reader> readers = new ConcurrentHashMap<>();

  /** Says whose container is about to be made for a group. */
  void expect(String group, Reader reader) {
    readers.put(group, reader);
  }

  @Override
  public void configure(
      AbstractMessageListenerContainer<?, ?> container, String topic, String group) {
    Reader reader = Objects.requireNonNull(readers.remove(group));
    ContainerProperties properties = container.getContainerProperties();
    properties.setSyncCommits(false);
    properties.setIdleBetweenPolls(reader.rest().toMillis());
    // Otherwise one refusal, as from a broker that is still starting, ends the reading for good.
    properties.setAuthExceptionRetryInterval(Duration.ofSeconds(2));
    container.setCommonErrorHandler(new StopOnRecord());
    if (reader.follows()) {
      for (TopicPartitionOffset partition :
          Objects.requireNonNull(properties.getTopicPartitions())) {
        int number = Objects.requireNonNull(partition).getPartition();
        partition.setOffset(reader.next(number));
        reader.moveTo(number, reader.next(number));
      }
    } else {
      properties.setConsumerRebalanceListener(new Losses(reader));
    }
  }

  private record Losses(Reader reader) implements ConsumerRebalanceListener {
    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
      partitions.forEach(partition -> reader.lose(partition.partition()));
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
