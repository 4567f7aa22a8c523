package dev.cordon.platform.kafka;

import dev.cordon.platform.bus.Registry;
import dev.cordon.platform.bus.Unreadable;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.springframework.cloud.stream.schema.registry.SchemaNotFoundException;
import org.springframework.cloud.stream.schema.registry.client.ConfluentSchemaRegistryClient;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.web.client.RestTemplate;

/** Any schema registry that speaks Confluent's protocol. */
@SuppressWarnings({"deprecation", "removal"}) // The client takes a RestTemplate and nothing else.
public final class ConfluentRegistry implements Registry {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  private final ConfluentSchemaRegistryClient client;

  public ConfluentRegistry(String url) {
    SimpleClientHttpRequestFactory requests = new SimpleClientHttpRequestFactory();
    requests.setConnectTimeout(TIMEOUT);
    requests.setReadTimeout(TIMEOUT);
    client = new ConfluentSchemaRegistryClient(new RestTemplate(requests));
    client.setEndpoint(url);
  }

  @Override
  public int register(String subject, Schema schema) throws IOException {
    try {
      return client.register(subject, "avro", schema.toString()).getId();
    } catch (RuntimeException e) {
      throw new IOException("the schema registry did not take " + subject, e);
    }
  }

  @Override
  public Optional<Schema> find(int id) throws IOException {
    String text;
    try {
      text = client.fetch(id);
    } catch (SchemaNotFoundException e) {
      return Optional.empty();
    } catch (RuntimeException e) {
      throw new IOException("the schema registry did not give schema " + id, e);
    }
    try {
      return Optional.of(new Schema.Parser().parse(text));
    } catch (AvroRuntimeException e) {
      throw new Unreadable("schema " + id + " is not an Avro schema that stands alone");
    }
  }
}
