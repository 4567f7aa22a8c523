package dev.cordon.standalone.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.Task;
import dev.cordon.standalone.broker.EmbeddedBroker;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.cloud.stream.schema.registry.client.ConfluentSchemaRegistryClient;
import org.springframework.web.client.RestTemplate;

class SchemaRegistryIT {
  @Test
  void aConfluentClientFindsItsSchemasAfterARestartOnOtherPorts(@TempDir Path home)
      throws Exception {
    Schema subset = SchemaBuilder.record("Task").fields().requiredString("repo").endRecord();
    int events;
    int own;
    try (EmbeddedBroker broker = EmbeddedBroker.start(home.resolve("kafka"), 0);
        SchemaRegistry registry = SchemaRegistry.start(broker.address(), 0)) {
      events = register(registry, "cordon.runs-value", RunEvent.getClassSchema());
      register(registry, "cordon.tasks-value", Task.getClassSchema());
      own = register(registry, "cordon.tasks-value", subset);

      assertThat(post(registry, "application/json", SchemaRegistry.MAX_BODY_BYTES + 1))
          .isEqualTo(413);
      assertThat(post(registry, "text/plain", 10)).isEqualTo(415);
    }

    try (EmbeddedBroker broker = EmbeddedBroker.start(home.resolve("kafka"), 0);
        SchemaRegistry registry = SchemaRegistry.start(broker.address(), 0)) {
      assertThat(client(registry).fetch(events)).isEqualTo(RunEvent.getClassSchema().toString());
      assertThat(client(registry).fetch(own)).isEqualTo(subset.toString());
      assertThat(register(registry, "cordon.runs-value", RunEvent.getClassSchema()))
          .isEqualTo(events);
    }
  }

  private static int register(SchemaRegistry registry, String subject, Schema schema) {
    return client(registry).register(subject, "avro", schema.toString()).getId();
  }

  @SuppressWarnings("removal") // The client takes nothing but a RestTemplate.
  private static ConfluentSchemaRegistryClient client(SchemaRegistry registry) {
    ConfluentSchemaRegistryClient client = new ConfluentSchemaRegistryClient(new RestTemplate());
    client.setEndpoint(registry.url());
    return client;
  }

  private static int post(SchemaRegistry registry, String type, int bytes) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(registry.url() + "/subjects/a/versions"))
            .header("Content-Type", type)
            .POST(HttpRequest.BodyPublishers.ofString(" ".repeat(bytes)))
            .build();
    return HttpClient.newHttpClient()
        .send(request, HttpResponse.BodyHandlers.discarding())
        .statusCode();
  }
}
