package dev.cordon.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.Frame;
import dev.cordon.schemas.Topics;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import tools.jackson.databind.JsonNode;

/** An outsider's view of the topics: Kafka's own clients, HTTP to the registry, the schemas jar. */
public record PlainKafka(String brokers, String registry) {
  public void send(String topic, String key, byte[] value) {
    send(new ProducerRecord<>(topic, key, value));
  }

  public void send(ProducerRecord<String, byte[]> record) {
    try (KafkaProducer<String, byte[]> producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", brokers),
            new StringSerializer(),
            new ByteArraySerializer())) {
      producer.send(record).get();
    } catch (ExecutionException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  /** A record in Confluent's framing, under the topic's subject. */
  public byte[] framed(String topic, SpecificRecord value) {
    return Frame.wrap(register(topic, value.getSchema()), AvroBytes.encode(value));
  }

  public int register(String topic, Schema schema) {
    HttpRequest request =
        HttpRequest.newBuilder(
                URI.create(registry + "/subjects/" + Topics.subject(topic) + "/versions"))
            .header("Content-Type", "application/vnd.schemaregistry.v1+json")
            .POST(
                HttpRequest.BodyPublishers.ofByteArray(
                    Json.bytes(Map.of("schema", schema.toString()))))
            .build();
    try {
      String body =
          HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()).body();
      assertThat(body).contains("\"id\"");
      return Json.MAPPER.readTree(body).get("id").asInt();
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  /** All that a topic holds now under a key. */
  public List<ConsumerRecord<String, byte[]>> read(String topic, String key) {
    try (KafkaConsumer<String, byte[]> consumer =
        new KafkaConsumer<>(
            Map.of("bootstrap.servers", brokers, "fetch.max.wait.ms", "10"),
            new StringDeserializer(),
            new ByteArrayDeserializer())) {
      List<TopicPartition> partitions =
          consumer.partitionsFor(topic).stream()
              .map(partition -> new TopicPartition(topic, partition.partition()))
              .toList();
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      List<ConsumerRecord<String, byte[]>> records = new ArrayList<>();
      while (partitions.stream().anyMatch(each -> consumer.position(each) < ends.get(each))) {
        consumer.poll(Duration.ofMillis(100)).forEach(records::add);
      }
      records.removeIf(record -> !key.equals(record.key()));
      return records;
    }
  }

  public <T extends SpecificRecord> List<T> read(String topic, String key, Class<T> type) {
    Map<Integer, Schema> schemas = new HashMap<>();
    return read(topic, key).stream()
        .map(
            record ->
                AvroBytes.decode(
                    Frame.payload(record.value()),
                    schemas.computeIfAbsent(Frame.schemaId(record.value()), this::schema),
                    type))
        .toList();
  }

  /** Waits for a record under a key that meets a condition. */
  public <T extends SpecificRecord> T await(
      String topic, String key, Class<T> type, Predicate<T> condition) {
    return Wait.until(
            "a record on " + topic + " for " + key,
            () -> read(topic, key, type).stream().filter(condition).findFirst(),
            Optional::isPresent)
        .orElseThrow();
  }

  public static String header(ConsumerRecord<?, ?> record, String name) {
    return new String(record.headers().lastHeader(name).value(), UTF_8);
  }

  private Schema schema(int id) {
    JsonNode answer = new Api(path -> registry, "").get("/schemas/ids/" + id).expect(200).json();
    return new Schema.Parser().parse(answer.get("schema").asString());
  }
}
