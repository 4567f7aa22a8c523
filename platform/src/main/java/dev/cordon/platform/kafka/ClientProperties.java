package dev.cordon.platform.kafka;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.cordon.platform.document.Document;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.admin.AdminClientConfig;

/**
 * What every Kafka and registry client of a process connects with: addresses, SASL and TLS, under
 * the keys that Kafka's and Confluent's Java clients take.
 */
public record ClientProperties(Map<String, String> values) {
  public static final String BROKERS = "bootstrap.servers";
  public static final String REGISTRY = "schema.registry.url";

  /** Reads a Java properties file. An error names the file and never a value in it. */
  public static ClientProperties parse(String file, byte[] bytes) throws IOException {
    Properties loaded = new Properties();
    try {
      loaded.load(new StringReader(Document.decode(file, bytes)));
    } catch (IllegalArgumentException e) {
      throw new IOException(file + " is not a Java properties file; write a backslash twice", e);
    }
    Map<String, String> values = new HashMap<>();
    loaded.stringPropertyNames().forEach(key -> values.put(key, loaded.getProperty(key).strip()));
    if (values.containsKey("sasl.username") && !values.containsKey("sasl.jaas.config")) {
      throw new IOException(
          file + " is for librdkafka; a Java client takes its login in sasl.jaas.config");
    }
    return new ClientProperties(values);
  }

  public ClientProperties with(String key, String value) {
    Map<String, String> changed = new HashMap<>(values);
    changed.put(key, value);
    return new ClientProperties(changed);
  }

  /**
   * Those that say how to connect to a broker. The rest, such as {@code acks} or {@code group.id},
   * could break the log's rules.
   */
  public Map<String, String> connection() {
    return values.entrySet().stream()
        .filter(entry -> isForConnecting(entry.getKey()))
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** As a Java properties file. */
  public String text() {
    return values.entrySet().stream()
        .map(it -> it.getKey() + "=" + it.getValue().replace("\\", "\\\\").replace("\n", "\\n"))
        .collect(joining("\n", "", "\n"));
  }

  /** The values may hold a password. */
  @Override
  public String toString() {
    return "ClientProperties" + values.keySet();
  }

  private static boolean isForConnecting(String key) {
    return key.matches("(sasl|ssl|config\\.providers)\\..*|config\\.providers|client\\.rack")
        || (AdminClientConfig.configNames().contains(key)
            && !key.matches("client\\.id|retries|(request|default\\.api)\\.timeout\\.ms"));
  }
}
