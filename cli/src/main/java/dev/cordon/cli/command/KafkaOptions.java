package dev.cordon.cli.command;

import dev.cordon.cli.client.Endpoint;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.platform.document.Document;
import dev.cordon.platform.kafka.ReadOnlyRegistry;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where the topics are, and as whom to read them. */
final class KafkaOptions {
  private static final String BROKERS = "bootstrap.servers";

  @Option(
      names = "--kafka-config",
      paramLabel = "FILE",
      description =
          "A Kafka client's Java properties, with bootstrap.servers and schema.registry.url; the local server's by default.")
  @Nullable String file;

  @Option(
      names = "--schema-registry",
      paramLabel = "URL",
      description = "In place of schema.registry.url.")
  @Nullable String registry;

  boolean isGiven() {
    return file != null || registry != null;
  }

  Map<String, String> properties(Session session) throws IOException {
    Map<String, String> properties = file == null ? local(session) : read(file);
    if (registry != null) {
      properties.put(ReadOnlyRegistry.URL, registry);
    }
    for (String needed : List.of(BROKERS, ReadOnlyRegistry.URL)) {
      if (properties.getOrDefault(needed, "").isEmpty()) {
        throw Problem.badInput(
            "bad_input", file + " does not set " + needed + "; add a line " + needed + "=…");
      }
    }
    return properties;
  }

  private static Map<String, String> local(Session session) {
    Json server =
        session
            .localServer()
            .awaitRunning()
            .filter(running -> !Endpoint.namesAnother(session.environment(), running.text("url")))
            .orElseThrow(
                () ->
                    Problem.failed(
                        Problem.UNAVAILABLE,
                        "no local server is in use; start one, or give --kafka-config or --bundle"));
    return new HashMap<>(
        Map.of(
            BROKERS, server.text("kafka"), ReadOnlyRegistry.URL, server.text("schema_registry")));
  }

  private static Map<String, String> read(String file) throws IOException {
    Properties loaded = new Properties();
    try {
      loaded.load(new StringReader(Document.decode(file, UserFiles.document(file))));
    } catch (IllegalArgumentException e) {
      throw Problem.badInput(
          "bad_input", file + " is not a Java properties file; write a backslash twice");
    }
    Map<String, String> properties = new HashMap<>();
    loaded
        .stringPropertyNames()
        .forEach(name -> properties.put(name, loaded.getProperty(name).strip()));
    if (properties.containsKey("sasl.username") && !properties.containsKey("sasl.jaas.config")) {
      throw Problem.badInput(
          "bad_input",
          file + " is for librdkafka; a Java client takes its login in sasl.jaas.config");
    }
    return properties;
  }
}
