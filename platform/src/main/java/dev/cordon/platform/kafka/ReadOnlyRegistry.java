package dev.cordon.platform.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.bus.Registry;
import dev.cordon.platform.bus.Unreadable;
import dev.cordon.platform.json.Json;
import java.io.IOException;
import java.io.InputStream;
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
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * A schema registry that is only read, set up by the properties that Confluent's own client takes:
 * {@code schema.registry.url}, {@code basic.auth.user.info} or {@code bearer.auth.token}, and
 * {@code schema.registry.ssl.*}.
 */
public final class ReadOnlyRegistry implements Registry {
  /** The property that holds the registry's address. */
  public static final String URL = "schema.registry.url";

  private static final String PREFIX = "schema.registry.";
  private static final int TIMEOUT_MS = 15_000;
  private static final int MAX_BYTES = 16 << 20;

  private final String url;
  private final Optional<String> authorization;
  private final Optional<SSLSocketFactory> sockets;

  public ReadOnlyRegistry(Map<String, String> properties) throws IOException {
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

  @Override
  public int register(String subject, Schema schema) {
    throw new UnsupportedOperationException("this registry is only read");
  }

  @Override
  public Optional<Schema> find(int id) throws IOException {
    Optional<JsonNode> found = ask("/schemas/ids/" + id);
    try {
      return found.map(answer -> new Schema.Parser().parse(answer.path("schema").asString("")));
    } catch (AvroRuntimeException e) {
      throw new Unreadable("schema " + id + " is not an Avro schema that stands alone");
    }
  }

  private Optional<JsonNode> ask(String path) throws IOException {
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
      int status = http.getResponseCode();
      if (status == 404) {
        return Optional.empty();
      }
      if (status != 200) {
        boolean login = status == 401 || status == 403;
        throw new IOException(
            "it answered with HTTP "
                + status
                + (login ? "; check basic.auth.user.info or bearer.auth.token" : ""));
      }
      try (InputStream in = http.getInputStream()) {
        return Optional.of(Json.MAPPER.readTree(in.readNBytes(MAX_BYTES)));
      }
    } catch (IOException | JacksonException e) {
      throw new IOException("cannot read the schema registry at " + url + ": " + e.getMessage(), e);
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
    } catch (org.apache.kafka.common.KafkaException e) {
      throw new IOException("cannot use " + PREFIX + "ssl.*: " + e.getMessage(), e);
    }
  }
}
