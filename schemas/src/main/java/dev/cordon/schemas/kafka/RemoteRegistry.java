package dev.cordon.schemas.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.jspecify.annotations.Nullable;

/**
 * Any schema registry that speaks Confluent's protocol, set up by the properties that Confluent's
 * own client takes: {@code schema.registry.url}, {@code basic.auth.user.info} or {@code
 * bearer.auth.token}, and {@code schema.registry.ssl.*}. It remembers nothing.
 */
public final class RemoteRegistry {
  private static final String PREFIX = "schema.registry.";
  private static final String URL = PREFIX + "url";
  private static final int TIMEOUT_MS = 15_000;
  private static final int MAX_BYTES = 16 << 20;
  private static final ObjectMapper JSON = new ObjectMapper();

  private final String url;
  private final Optional<String> authorization;
  private final Optional<SSLSocketFactory> sockets;

  /** Takes a Kafka client's properties, as {@code cordon kafka-config} prints them for Java. */
  public RemoteRegistry(Map<?, ?> client) throws IOException {
    Map<String, String> properties = new HashMap<>();
    client.forEach((name, value) -> properties.put(String.valueOf(name), String.valueOf(value)));
    url = properties.getOrDefault(URL, "").replaceFirst("/+$", "");
    if (!url.matches("https?://[\\w.:\\[\\]-]+(/[\\w./~%-]*)?")) {
      throw new IOException(
          URL
              + " must be one address such as https://registry.example.com; a login goes in basic.auth.user.info");
    }
    Function<String, Optional<String>> given =
        name -> Optional.ofNullable(properties.getOrDefault(PREFIX + name, properties.get(name)));
    authorization =
        given
            .apply("basic.auth.user.info")
            .map(login -> "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)))
            .or(() -> given.apply("bearer.auth.token").map("Bearer "::concat));
    sockets = sockets(properties);
  }

  public String url() {
    return url;
  }

  /**
   * The schema with an id, or nothing when the registry says that there is none.
   *
   * @throws AvroRuntimeException if it is not an Avro schema that stands alone
   */
  public Optional<Schema> find(int id) throws IOException {
    return ask("GET", "/schemas/ids/" + id, null)
        .map(answer -> new Schema.Parser().parse(answer.path("schema").asText("")));
  }

  /** The id of a schema, if a subject holds it. */
  public Optional<Integer> lookUp(String subject, Schema schema) throws IOException {
    Optional<JsonNode> answer =
        ask("POST", "/subjects/" + subject, Map.of("schema", schema.toString()));
    return answer.isPresent() ? Optional.of(idIn(answer.get())) : Optional.empty();
  }

  /** Adds a schema to a subject, and returns its id. */
  public int register(String subject, Schema schema) throws IOException {
    return idIn(
        change("POST", "/subjects/" + subject + "/versions", Map.of("schema", schema.toString())));
  }

  /** A subject's own compatibility level, if it has one. */
  public Optional<String> level(String subject) throws IOException {
    return ask("GET", "/config/" + subject, null)
        .map(answer -> answer.path("compatibilityLevel").asText(""));
  }

  public void setLevel(String subject, String level) throws IOException {
    change("PUT", "/config/" + subject, Map.of("compatibility", level));
  }

  private int idIn(JsonNode answer) throws IOException {
    if (!answer.path("id").isInt()) {
      throw new IOException(url + " does not answer as a schema registry does");
    }
    return answer.path("id").asInt();
  }

  private JsonNode change(String method, String path, Map<String, String> body) throws IOException {
    return ask(method, path, body)
        .orElseThrow(
            () -> new IOException("the schema registry at " + url + " has no route " + path));
  }

  private Optional<JsonNode> ask(String method, String path, @Nullable Map<String, String> body)
      throws IOException {
    try {
      HttpURLConnection http = (HttpURLConnection) URI.create(url + path).toURL().openConnection();
      if (http instanceof HttpsURLConnection secure) {
        sockets.ifPresent(secure::setSSLSocketFactory);
      }
      http.setInstanceFollowRedirects(false);
      http.setConnectTimeout(TIMEOUT_MS);
      http.setReadTimeout(TIMEOUT_MS);
      http.setRequestProperty("Accept", "application/json");
      authorization.ifPresent(value -> http.setRequestProperty("Authorization", value));
      http.setRequestMethod(method);
      if (body != null) {
        http.setRequestProperty("Content-Type", "application/vnd.schemaregistry.v1+json");
        http.setDoOutput(true);
        try (OutputStream out = http.getOutputStream()) {
          out.write(JSON.writeValueAsBytes(body));
        }
      }
      int status = http.getResponseCode();
      if (status == 404) {
        return Optional.empty();
      }
      if (status != 200) {
        boolean login = status == 401 || status == 403;
        throw new IOException(
            "it answered %s %s with HTTP %d; %s"
                .formatted(
                    method,
                    path,
                    status,
                    login ? "check basic.auth.user.info or bearer.auth.token" : explanation(http)));
      }
      try (InputStream in = http.getInputStream()) {
        return Optional.of(JSON.readTree(in.readNBytes(MAX_BYTES)));
      }
    } catch (IOException e) {
      throw new IOException("cannot use the schema registry at " + url + ": " + e.getMessage(), e);
    }
  }

  private static String explanation(HttpURLConnection http) throws IOException {
    try (InputStream in = http.getErrorStream()) {
      return in == null ? "it gave no reason" : new String(in.readNBytes(1000), UTF_8);
    }
  }

  private static Optional<SSLSocketFactory> sockets(Map<String, String> properties)
      throws IOException {
    Map<String, String> tls = new HashMap<>();
    properties.forEach(
        (name, value) -> {
          if (name.startsWith(PREFIX + "ssl.")) {
            tls.put(name.substring(PREFIX.length()), value);
          }
        });
    if (tls.isEmpty()) {
      return Optional.empty();
    }
    try (DefaultSslEngineFactory engines = new DefaultSslEngineFactory()) {
      engines.configure(
          new AbstractConfig(new ConfigDef().withClientSslSupport(), tls, false).values());
      return Optional.of(engines.sslContext().getSocketFactory());
    } catch (KafkaException e) {
      throw new IOException("cannot use " + PREFIX + "ssl.*: " + e.getMessage(), e);
    }
  }
}
