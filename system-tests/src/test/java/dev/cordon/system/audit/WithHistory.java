package dev.cordon.system.audit;

import dev.cordon.platform.json.Json;
import dev.cordon.schemas.Topics;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * Gives a test class a server of its own with the {@link Past}, since a test may destroy its
 * tables.
 */
abstract class WithHistory {
  @TempDir static Path folder;
  static Server server;
  static Api api;
  static Cli cli;
  static Map<String, Object> policy;

  @BeforeAll
  static void makeHistory() throws IOException {
    server = new Server(folder.resolve("home"));
    api = server.api();
    cli = new Cli(Map.of("CORDON_HOME", server.home().toString()));
    policy = Past.busy(server, folder.resolve("repo"));
    Past.failures(api);
    Past.answered(api);
    // A run gets its entry in the index just after it closes, and this waits for all of those.
    api.get("/v1/evidence").expect(200);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  /** Where every topic ends, but for those that a node's heartbeat and Kafka itself write. */
  static Map<TopicPartition, Long> ends() {
    try (KafkaConsumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(
            server.kafka().client(), new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      return consumer.endOffsets(
          consumer.listTopics().values().stream()
              .flatMap(List::stream)
              .filter(
                  each ->
                      !each.topic().startsWith("__")
                          && !each.topic().startsWith(Topics.node(""))
                          && !each.topic().equals(Topics.FLEET))
              .map(each -> new TopicPartition(each.topic(), each.partition()))
              .toList());
    }
  }

  static JsonNode json(Cli as, String... arguments) {
    return Json.MAPPER.readTree(
        as.ok(Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray(String[]::new)));
  }

  static Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
