package dev.cordon.standalone.registry;

import dev.cordon.standalone.registry.Entry.Setting;
import dev.cordon.standalone.registry.Entry.Version;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.apache.avro.Schema;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The compacted topic that holds the registry's entries, as JSON. It has one writer. */
final class SchemaTopic implements Closeable {
  private static final String NAME = "_cordon.schemas";
  private static final int FORMAT = 1;
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Map<String, Object> client;
  private @Nullable KafkaProducer<String, String> producer;
  private @Nullable ProducerRecord<String, String> inDoubt;

  SchemaTopic(Map<String, String> connection) {
    client = new LinkedHashMap<>(connection);
    client.putAll(Map.of("retry.backoff.ms", 20, "metric.reporters", ""));
  }

  /** Makes the topic if need be, and returns the last entry under each key, oldest key first. */
  List<Entry> load() throws IOException {
    if (create()) {
      return List.of();
    }
    Map<String, Object> settings = new LinkedHashMap<>(client);
    settings.put("fetch.max.wait.ms", 10);
    KafkaConsumer<String, String> consumer =
        new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
    try {
      TopicPartition partition = new TopicPartition(NAME, 0);
      consumer.assign(List.of(partition));
      consumer.seekToBeginning(List.of(partition));
      long end = consumer.endOffsets(List.of(partition)).getOrDefault(partition, 0L);
      Instant deadline = Instant.now().plus(PATIENCE);
      Map<String, Entry> entries = new LinkedHashMap<>();
      while (consumer.position(partition) < end) {
        if (Instant.now().isAfter(deadline)) {
          throw new IOException("Kafka did not hand over " + NAME + " in time");
        }
        for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofMillis(100))) {
          entries.compute(
              record.key(), (key, old) -> record.value() == null ? null : read(record.value()));
        }
      }
      return new ArrayList<>(entries.values());
    } finally {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  /**
   * Returns once the entry is stored. A write that failed may have been stored all the same, so it
   * is erased before the next one can give its id to another schema.
   */
  synchronized void append(Entry entry) {
    ProducerRecord<String, String> record = write(entry);
    if (inDoubt != null) {
      send(new ProducerRecord<>(NAME, inDoubt.key(), null));
    }
    inDoubt = entry instanceof Version ? record : null;
    send(record);
    inDoubt = null;
  }

  @Override
  public synchronized void close() {
    if (producer != null) {
      producer.close(Duration.ZERO);
    }
  }

  private void send(ProducerRecord<String, String> record) {
    if (producer == null) {
      Map<String, Object> settings = new LinkedHashMap<>(client);
      settings.putAll(Map.of("acks", "all", "linger.ms", 0, "buffer.memory", 2 << 20));
      producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
    }
    try {
      producer.send(record).get();
    } catch (ExecutionException e) {
      throw new Refusal(Refusal.Code.STORE_FAILED, "Kafka did not store it: " + e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal(Refusal.Code.STORE_FAILED, "the registry is stopping");
    }
  }

  /** Says whether the topic is new. */
  private boolean create() throws IOException {
    try (Admin admin = Admin.create(client)) {
      int brokers =
          admin.describeCluster().nodes().toCompletionStage().toCompletableFuture().join().size();
      NewTopic topic =
          new NewTopic(NAME, 1, (short) Math.min(3, brokers))
              .configs(Map.of("cleanup.policy", "compact"));
      admin.createTopics(List.of(topic)).all().toCompletionStage().toCompletableFuture().join();
      return true;
    } catch (CompletionException e) {
      if (!(e.getCause() instanceof TopicExistsException)) {
        throw new IOException("cannot create the topic " + NAME, e);
      }
      return false;
    }
  }

  private static ProducerRecord<String, String> write(Entry entry) {
    ObjectNode value = JsonMapper.shared().createObjectNode().put("format", FORMAT);
    if (entry instanceof Version version) {
      value
          .put("subject", version.subject())
          .put("version", version.number())
          .put("id", version.id())
          .put("schema", version.schema().toString());
      String key = "version/" + version.number() + "/" + version.subject();
      return new ProducerRecord<>(NAME, key, value.toString());
    }
    Setting setting = (Setting) entry;
    value.put("subject", setting.subject()).put("level", setting.level().name());
    return new ProducerRecord<>(NAME, "level/" + setting.subject(), value.toString());
  }

  private static Entry read(String json) {
    JsonNode value = JsonMapper.shared().readTree(json);
    if (value.path("format").asInt(0) != FORMAT) {
      throw new IllegalStateException(NAME + " holds a record that is not of format " + FORMAT);
    }
    String subject = value.required("subject").asString();
    if (value.has("level")) {
      return new Setting(subject, Level.parse(value.required("level").asString()));
    }
    return new Version(
        subject,
        value.required("version").asInt(),
        value.required("id").asInt(),
        new Schema.Parser().parse(value.required("schema").asString()));
  }
}
