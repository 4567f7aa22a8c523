package dev.cordon.cli.command;

import dev.cordon.cli.client.Endpoint;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.platform.door.LocalLogins;
import dev.cordon.platform.door.Principal;
import dev.cordon.platform.kafka.ClientProperties;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where the topics are, and as whom to read them. */
final class KafkaOptions {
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

  /** On the local server, the topics are read as its auditor. */
  ClientProperties properties(Session session) throws IOException {
    if (file != null) {
      return read(file, null, registry);
    }
    Json server = localServer(session, "start one, or give --kafka-config or --bundle");
    LocalLogins logins = localLogins(session);
    String login = Principal.Kind.auditor.name();
    // The local login is not sent to another registry.
    return registry == null || registry.equals(server.text("schema_registry"))
        ? new ClientProperties(
            logins.client(login, server.text("kafka"), server.text("schema_registry")))
        : new ClientProperties(logins.broker(login, server.text("kafka")))
            .with(ClientProperties.REGISTRY, registry);
  }

  /** A file of client properties, with any addresses that are given in place of its own. */
  static ClientProperties read(String file, @Nullable String brokers, @Nullable String registry) {
    ClientProperties client;
    try {
      client = ClientProperties.parse(file, UserFiles.document(file));
    } catch (IOException e) {
      throw Problem.badInput("bad_input", String.valueOf(e.getMessage()));
    }
    client = brokers == null ? client : client.with(ClientProperties.BROKERS, brokers);
    client = registry == null ? client : client.with(ClientProperties.REGISTRY, registry);
    for (String needed : List.of(ClientProperties.BROKERS, ClientProperties.REGISTRY)) {
      if (client.values().getOrDefault(needed, "").isEmpty()) {
        throw Problem.badInput(
            "bad_input", file + " does not set " + needed + "; add a line " + needed + "=…");
      }
    }
    return client;
  }

  /** The addresses of the local server, if it is the one in use. */
  static Json localServer(Session session, String advice) {
    return session
        .localServer()
        .awaitRunning()
        .filter(running -> !Endpoint.namesAnother(session.environment(), running.text("url")))
        .orElseThrow(
            () -> Problem.failed(Problem.UNAVAILABLE, "no local server is in use; " + advice));
  }

  static LocalLogins localLogins(Session session) {
    try {
      return LocalLogins.read(session.home().folder());
    } catch (IOException e) {
      throw Problem.file("cannot read the key of the local Kafka's passwords", e);
    }
  }
}
