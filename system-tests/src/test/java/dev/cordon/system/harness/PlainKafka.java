package dev.cordon.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.door.LocalLogins;
import dev.cordon.platform.door.Logins;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.kafka.ClientProperties;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.Frame;
import dev.cordon.schemas.Topics;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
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
public record PlainKafka(String brokers, String registry, LocalLogins logins, String login) {
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  /** The embedded broker and registry of a home, as their admin. */
  public static PlainKafka of(Path home, String brokers, String registry) {
    try {
      return new PlainKafka(brokers, registry, LocalLogins.read(home), Logins.STANDALONE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** With another login, such as {@code producer} or {@code cordon-node-local}. */
  public PlainKafka as(String other) {
    return new PlainKafka(brokers, registry, logins, other);
  }

  /** A Java client's properties for the broker, which the caller may add to. */
  public Map<String, Object> client() {
    Map<String, Object> client = new HashMap<>(logins.broker(login, brokers));
    client.putAll(Map.of("enable.metrics.push", false, "metric.reporters", ""));
    return client;
  }

  /** Writes this login's {@code kafka-config} into a folder. */
  public Path configIn(Path folder) throws IOException {
    return Files.writeString(
        folder.resolve(login + ".properties"),
        new ClientProperties(logins.client(login, brokers, registry)).text());
  }

  /** Asks the registry, with a JSON body. */
  public HttpResponse<String> ask(String method, String path, Map<String, String> body) {
    String pair = login + ":" + logins.password(login);
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(registry + path))
            .header(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)))
            .header("Content-Type", "application/vnd.schemaregistry.v1+json")
            .method(method, HttpRequest.BodyPublishers.ofByteArray(Json.bytes(body)))
            .build();
    try {
      return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  public void send(String topic, String key, byte[] value) {
    send(new ProducerRecord<>(topic, key, value));
  }

  public void send(ProducerRecord<String, byte[]> record) {
    try (KafkaProducer<String, byte[]> producer =
        new KafkaProducer<>(client(), new StringSerializer(), new ByteArraySerializer())) {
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
    String path = "/subjects/" + Topics.subject(topic) + "/versions";
    String body = ask("POST", path, Map.of("schema", schema.toString())).body();
    assertThat(body).contains("\"id\"");
    return Json.MAPPER.readTree(body).get("id").asInt();
  }

  /** All that a topic holds now under a key. */
  public List<ConsumerRecord<String, byte[]>> read(String topic, String key) {
    Map<String, Object> settings = client();
    settings.put("fetch.max.wait.ms", "10");
    try (KafkaConsumer<String, byte[]> consumer =
        new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer())) {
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
    JsonNode answer = Json.MAPPER.readTree(ask("GET", "/schemas/ids/" + id, Map.of()).body());
    return new Schema.Parser().parse(answer.get("schema").asString());
  }
}
