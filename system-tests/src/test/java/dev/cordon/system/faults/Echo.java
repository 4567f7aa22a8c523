package dev.cordon.system.faults;

import dev.cordon.schemas.Topics;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Writes one record in five to its topic again: most at once, and some up to ten seconds later,
 * when their run has moved on.
 */
final class Echo implements AutoCloseable {
  private static final String MARK = "echo";

  private final KafkaConsumer<byte[], byte[]> consumer;
  private final KafkaProducer<byte[], byte[]> producer;
  private final ScheduledThreadPoolExecutor threads = new ScheduledThreadPoolExecutor(2);
  private final AtomicInteger sent = new AtomicInteger();
  private final Random random;
  private volatile boolean closed;

  Echo(Map<String, Object> superuser, Random random) {
    this.random = random;
    consumer =
        new KafkaConsumer<>(superuser, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    producer = new KafkaProducer<>(superuser, new ByteArraySerializer(), new ByteArraySerializer());
    consumer.assign(
        consumer.listTopics().entrySet().stream()
            .filter(topic -> carriesEvents(topic.getKey()))
            .flatMap(topic -> topic.getValue().stream())
            .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
            .toList());
    consumer.seekToEnd(consumer.assignment());
    consumer.assignment().forEach(consumer::position);
    threads.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    threads.execute(this::listen);
  }

  /** How many copies the brokers have stored. */
  int sent() {
    return sent.get();
  }

  @Override
  public void close() throws InterruptedException {
    closed = true;
    threads.shutdown();
    threads.awaitTermination(1, TimeUnit.MINUTES);
    producer.close();
  }

  private static boolean carriesEvents(String topic) {
    return topic.equals(Topics.RUNS)
        || topic.equals(Topics.OUTPUT)
        || topic.equals(Topics.EVIDENCE_INDEX)
        || topic.startsWith(Topics.node(""))
        || topic.startsWith(Topics.TASKS)
        || topic.startsWith(Topics.APPROVAL_DECISIONS);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Only copies that were stored are counted.
  private void listen() {
    try (consumer) {
      while (!closed) {
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(200))) {
          if (!closed && record.headers().lastHeader(MARK) == null && random.nextInt(5) == 0) {
            int delay = random.nextInt(3) == 0 ? random.nextInt(10_000) : 0;
            ProducerRecord<byte[], byte[]> copy =
                new ProducerRecord<>(
                    record.topic(),
                    record.partition(),
                    record.key(),
                    record.value(),
                    record.headers().add(MARK, new byte[0]));
            threads.schedule(
                () -> producer.send(copy, (stored, e) -> sent.addAndGet(e == null ? 1 : 0)),
                delay,
                TimeUnit.MILLISECONDS);
          }
        }
      }
    }
  }
}
