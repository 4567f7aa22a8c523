package dev.cordon.system.door;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Tries things with Kafka's own clients, and says which of them worked. Only a refusal counts as
 * not working: any other failure fails the test.
 */
final class Attempts implements AutoCloseable {
  private final Map<String, Object> client;
  private final Admin admin;

  Attempts(Map<String, Object> properties) {
    client = new HashMap<>(properties);
    client.put("retry.backoff.ms", 1);
    admin = Admin.create(client);
  }

  Set<String> write(Collection<String> topics) {
    Map<String, Object> settings = new HashMap<>(client);
    settings.putAll(Map.of("enable.idempotence", false, "linger.ms", 0));
    try (KafkaProducer<String, String> producer =
        new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      return worked(topics, topic -> producer.send(new ProducerRecord<>(topic, 0, "k", "v")));
    }
  }

  /** Each topic must have a record in its first partition. */
  Set<String> read(Collection<String> topics) {
    Map<String, Object> settings = new HashMap<>(client);
    settings.put("fetch.max.wait.ms", 1);
    KafkaConsumer<String, String> consumer =
        new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
    Set<String> read = new TreeSet<>();
    Set<String> left = new HashSet<>(topics);
    try {
      for (Instant deadline = Instant.now().plusSeconds(60); !left.isEmpty(); ) {
        if (Instant.now().isAfter(deadline)) {
          throw new AssertionError("neither read nor refused: " + left);
        }
        List<TopicPartition> first = left.stream().map(it -> new TopicPartition(it, 0)).toList();
        consumer.assign(first);
        first.forEach(partition -> consumer.seek(partition, 0));
        try {
          consumer.poll(Duration.ofSeconds(1)).forEach(record -> read.add(record.topic()));
          left.removeAll(read);
        } catch (TopicAuthorizationException refused) {
          left.removeAll(refused.unauthorizedTopics());
        } catch (AuthenticationException refused) {
          left.clear();
        }
      }
      return read;
    } finally {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  /** Deletes the records before the first, which is none. */
  Set<String> cut(Collection<String> topics) {
    return worked(
        topics,
        topic ->
            admin
                .deleteRecords(
                    Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(0)))
                .all());
  }

  /** Moves each group's place on a topic, which the login must be able to read. */
  Set<String> commit(Collection<String> groups, String topic) {
    Map<TopicPartition, OffsetAndMetadata> place =
        Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(0));
    return worked(groups, group -> admin.alterConsumerGroupOffsets(group, place).all());
  }

  /** What is for set-up alone. */
  Set<String> administer(String topic) {
    AlterConfigOp shorter =
        new AlterConfigOp(new ConfigEntry("segment.ms", "3600000"), AlterConfigOp.OpType.SET);
    ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    Map<String, Future<?>> tries =
        Map.of(
            "create", admin.createTopics(List.of(new NewTopic("cordon.new", 1, (short) 1))).all(),
            "alter", admin.incrementalAlterConfigs(Map.of(resource, List.of(shorter))).all(),
            "acls", admin.describeAcls(AclBindingFilter.ANY).values());
    return worked(tries.keySet(), tries::get);
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }

  private static Set<String> worked(Collection<String> names, Function<String, Future<?>> start) {
    Map<String, Future<?>> tries = new HashMap<>();
    names.forEach(name -> tries.put(name, start.apply(name)));
    Set<String> worked = new TreeSet<>();
    tries.forEach(
        (name, result) -> {
          try {
            result.get();
            worked.add(name);
          } catch (ExecutionException | InterruptedException e) {
            if (!(e.getCause() instanceof AuthorizationException
                || e.getCause() instanceof AuthenticationException)) {
              throw new AssertionError(name, e);
            }
          }
        });
    return worked;
  }
}
