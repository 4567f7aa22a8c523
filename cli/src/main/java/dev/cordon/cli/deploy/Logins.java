package dev.cordon.cli.deploy;

import dev.cordon.cli.client.Json;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * Makes each process's own logins. All are listed for the operator, and for Compose they are also
 * put where its Kafka, registry, database and S3 read them.
 */
final class Logins {
  static final String FILE = "logins.txt";

  private static final String KAFKA = "kafka/server.properties";
  private static final String REGISTRY = "registry/passwords";
  private static final String DATABASE = "postgres/users.sql";
  private static final String S3 = "s3/identities.json";

  private final Shape shape;
  private final Draft draft;

  Logins(Shape shape, Draft draft) {
    this.shape = shape;
    this.draft = draft;
  }

  /** Starts the list, and Compose's four servers' folders. */
  void begin(Authority authority, Instant now) throws IOException {
    draft.put(FILE, "# SERVER LOGIN PASSWORD [RIGHTS]\n");
    if (!ownsServers()) {
      return;
    }
    // Hexadecimal digits first, since Kafka's tool would take a leading dash for an option.
    byte[] id = HexFormat.of().parseHex("0" + Draft.secret().substring(1, 32));
    draft.put(
        "kafka/cluster-id", Base64.getUrlEncoder().withoutPadding().encodeToString(id) + "\n");
    draft.put(KAFKA, Draft.template("server.properties", "password", Draft.secret()));
    draft.put("kafka/tls.pem", authority.issue(List.of("kafka"), now));
    draft.put("kafka/trust.pem", authority.certificate());

    draft.put(
        "registry/registry.properties",
        Draft.template("registry.properties", "password", kafka("cordon-registry")));
    draft.put("registry/jaas.conf", Draft.template("jaas.conf"));
    draft.put("registry/trust.pem", authority.certificate());
    draft.put(REGISTRY, "");

    draft.put("postgres/password", Draft.secret() + "\n");
    draft.put("postgres/tls.pem", authority.issue(List.of("postgres"), now));
    draft.put(DATABASE, "CREATE DATABASE cordon;\nREVOKE ALL ON DATABASE cordon FROM PUBLIC;\n");

    String admin = Draft.secret();
    list("s3", "admin", admin);
    draft.put(
        S3,
        "{\"identities\": [\n"
            + identity("admin")
            + rest(admin, "admin", List.of("Admin"))
            + "\n]}\n");
  }

  /** Gives a folder its {@code kafka.properties}, for the brokers and the registry. */
  void client(String folder, String login) throws IOException {
    String mechanism = shape.find("sasl").orElse("PLAIN");
    String registry = Draft.secret();
    list("registry", login, registry);
    if (ownsServers()) {
      draft.append(REGISTRY, login + ": ", registry + ",cordon");
    }
    draft.put(
        folder + "/kafka.properties",
        Draft.template(
            "kafka.properties",
            "brokers",
            shape.get("kafka"),
            "registry",
            shape.get("schema-registry"),
            "mechanism",
            mechanism,
            "module",
            mechanism.equals("PLAIN") ? "plain.Plain" : "scram.Scram",
            "login",
            login,
            "password",
            kafka(login),
            "registry-password",
            registry));
  }

  /** The settings of a service's own database user. */
  String database(String service) throws IOException {
    String user = "cordon_" + service;
    String password = Draft.secret();
    list("database", user, password);
    if (ownsServers()) {
      draft.append(DATABASE, "CREATE USER " + user + " ", "PASSWORD '" + password + "';");
      draft.append(DATABASE, "GRANT CONNECT, CREATE ON DATABASE cordon TO " + user, ";");
    }
    return "database=%s\ndatabase-user=%s\ndatabase-password=%s\n"
        .formatted(shape.get("database"), user, password);
  }

  /**
   * The settings of a key for S3.
   *
   * @param rights such as {@code Read:blobs/*}, below the site's prefix
   */
  String s3(String login, List<String> rights) throws IOException {
    String place = shape.get("blobs").substring("s3://".length());
    List<String> actions = new ArrayList<>(List.of("List:" + place.replaceFirst("/.*", "")));
    rights.forEach(right -> actions.add(right.replace(":", ":" + place + "/")));
    String secret = Draft.secret();
    list("s3", login, secret + " " + String.join(" ", actions));
    if (ownsServers()) {
      draft.insert(S3, "{\"identities\"", identity(login), rest(secret, login, actions) + ",");
    }
    return "blobs=%s\n%s%ss3.access-key=%s\ns3.secret-key=%s\n"
        .formatted(
            shape.get("blobs"),
            shape
                .find("s3-endpoint")
                .map("s3.endpoint=%s\ns3.ca=trust.pem\n"::formatted)
                .orElse(""),
            shape.find("s3-region").map("s3.region=%s\n"::formatted).orElse(""),
            login,
            secret);
  }

  private String kafka(String login) throws IOException {
    String password = Draft.secret();
    list("kafka", login, password);
    if (ownsServers()) {
      draft.insert(
          KAFKA,
          "listener.name.clients.plain.sasl.jaas.config",
          "  user_" + login + "=",
          "\"" + password + "\" \\");
    }
    return password;
  }

  private static String identity(String login) {
    return "  {\"name\": \"" + login + "\", ";
  }

  private static String rest(String secret, String login, List<String> actions) {
    return "\"credentials\": [%s], \"actions\": %s}"
        .formatted(Json.of(Map.of("accessKey", login, "secretKey", secret)), Json.of(actions));
  }

  private void list(String server, String login, String password) throws IOException {
    draft.append(FILE, server + " " + login + " ", password);
  }

  private boolean ownsServers() {
    return shape.target() == Shape.Target.compose;
  }
}
