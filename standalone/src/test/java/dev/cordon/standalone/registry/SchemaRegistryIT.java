package dev.cordon.standalone.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.door.LocalLogins;
import dev.cordon.platform.door.Logins;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.Task;
import dev.cordon.standalone.LocalKafka;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.cloud.stream.schema.registry.client.ConfluentSchemaRegistryClient;
import org.springframework.http.HttpHeaders;
import org.springframework.http.client.support.BasicAuthenticationInterceptor;
import org.springframework.web.client.RestTemplate;

class SchemaRegistryIT {
  @TempDir Path home;

  @Test
  void aConfluentClientFindsItsSchemasAfterARestartOnOtherPorts() throws Exception {
    Schema subset = SchemaBuilder.record("Task").fields().requiredString("repo").endRecord();
    int events;
    int own;
    try (LocalKafka registry = new LocalKafka(home, 0, 0)) {
      registry.setUp(List.of(), 1);
      events = register(registry, "cordon.runs-value", RunEvent.getClassSchema());
      register(registry, "cordon.tasks-value", Task.getClassSchema());
      own = register(registry, "cordon.tasks-value", subset);

      assertThat(post(registry, "application/json", SchemaRegistry.MAX_BODY_BYTES + 1))
          .isEqualTo(413);
      assertThat(post(registry, "text/plain", 10)).isEqualTo(415);
    }

    try (LocalKafka registry = new LocalKafka(home, 0, 0)) {
      assertThat(client(registry).fetch(events)).isEqualTo(RunEvent.getClassSchema().toString());
      assertThat(client(registry).fetch(own)).isEqualTo(subset.toString());
      assertThat(register(registry, "cordon.runs-value", RunEvent.getClassSchema()))
          .isEqualTo(events);
    }
  }

  private int register(LocalKafka registry, String subject, Schema schema) throws IOException {
    return client(registry).register(subject, "avro", schema.toString()).getId();
  }

  @SuppressWarnings("removal") // The client takes nothing but a RestTemplate.
  private ConfluentSchemaRegistryClient client(LocalKafka registry) throws IOException {
    RestTemplate http = new RestTemplate();
    http.getInterceptors().add(new BasicAuthenticationInterceptor(Logins.STANDALONE, password()));
    ConfluentSchemaRegistryClient client = new ConfluentSchemaRegistryClient(http);
    client.setEndpoint(registry.registry());
    return client;
  }

  private String password() throws IOException {
    return LocalLogins.read(home).password(Logins.STANDALONE);
  }

  private int post(LocalKafka registry, String type, int bytes) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(registry.registry() + "/subjects/a/versions"))
            .header(
                "Authorization",
                "Basic " + HttpHeaders.encodeBasicAuth(Logins.STANDALONE, password(), null))
            .header("Content-Type", type)
            .POST(HttpRequest.BodyPublishers.ofString(" ".repeat(bytes)))
            .build();
    return HttpClient.newHttpClient()
        .send(request, HttpResponse.BodyHandlers.discarding())
        .statusCode();
  }
}
