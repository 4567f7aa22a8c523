package dev.cordon.platform.door;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.disk.StoredKey;
import dev.cordon.platform.value.Hmac;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The passwords of the embedded broker and registry. Each is derived from its login and one key in
 * the home, so none is stored, and none says anything of another.
 */
public final class LocalLogins {
  private final byte[] key;

  private LocalLogins(byte[] key) {
    this.key = key;
  }

  /** Makes the home's key if it has none. */
  public static LocalLogins create(Path home) throws IOException {
    return new LocalLogins(keyIn(home).readOrMake());
  }

  public static LocalLogins read(Path home) throws IOException {
    return new LocalLogins(keyIn(home).read());
  }

  private static StoredKey keyIn(Path home) {
    return new StoredKey(
        home.resolve("kafka.key"),
        "kafka",
        "remove it, and the server's next start makes new Kafka passwords");
  }

  public String password(String login) {
    return HexFormat.of().formatHex(Hmac.sha256(key, login.getBytes(UTF_8)));
  }

  public boolean accepts(String login, String password) {
    return MessageDigest.isEqual(password(login).getBytes(UTF_8), password.getBytes(UTF_8));
  }

  /** The value of {@code sasl.jaas.config} for a login. */
  public String jaas(String login) {
    return "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"%s\";"
        .formatted(login, password(login));
  }

  /** A Java client's properties for the broker alone. */
  public Map<String, String> broker(String login, String brokers) {
    Map<String, String> properties = new LinkedHashMap<>();
    properties.put("bootstrap.servers", brokers);
    properties.put("security.protocol", "SASL_PLAINTEXT");
    properties.put("sasl.mechanism", "PLAIN");
    properties.put("sasl.jaas.config", jaas(login));
    return properties;
  }

  /** A Java client's properties, with the registry's under Confluent's keys. */
  public Map<String, String> client(String login, String brokers, String registry) {
    Map<String, String> properties = broker(login, brokers);
    properties.put("schema.registry.url", registry);
    properties.put("basic.auth.credentials.source", "USER_INFO");
    properties.put("basic.auth.user.info", login + ":" + password(login));
    return properties;
  }
}
