package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.door.LocalLogins;
import dev.cordon.platform.door.Principal;
import dev.cordon.platform.door.Principals;
import dev.cordon.platform.kafka.ClientProperties;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "kafka-config",
    description = "Print a role's client properties for the local server's broker and registry.")
final class KafkaConfig implements Action {
  enum Client {
    librdkafka,
    java
  }

  @Parameters(paramLabel = "ROLE", description = "producer, reviewer or auditor.")
  Principal.Kind role = Principal.Kind.auditor;

  @Option(
      names = "--format",
      paramLabel = "CLIENT",
      description = "librdkafka (the default; for kcat -F too), or java.")
  Client client = Client.librdkafka;

  @Option(
      names = "--principal",
      paramLabel = "KEY",
      description = "One of kafka.principals in config.yaml, in place of the role's shared login.")
  @Nullable String key;

  @Override
  public int run(Session session) throws IOException {
    Json server =
        KafkaOptions.localServer(
            session, "start one; a team's Kafka logins come from whoever runs its Kafka");
    Principal principal = principal(session);
    LocalLogins logins = KafkaOptions.localLogins(session);
    String login = principal.key();
    Map<String, String> forJava =
        logins.client(login, server.text("kafka"), server.text("schema_registry"));
    Map<String, String> registry = new LinkedHashMap<>(forJava);
    Map<String, String> broker = logins.broker(login, server.text("kafka"));
    registry.keySet().removeAll(broker.keySet());
    if (client == Client.librdkafka) {
      broker.remove("sasl.jaas.config");
      broker.put("sasl.username", login);
      broker.put("sasl.password", logins.password(login));
    }

    print(session, "", broker);
    // librdkafka refuses a key that it does not know, and the registry's client is another library.
    print(session, client == Client.java ? "" : "# ", registry);
    principal.topics().forEach(topic -> session.screen().line("# Writes " + topic));
    if (principal.reach() != Principal.Reach.local) {
      session.screen().line("# Consumer groups start with " + principal.groupPrefix());
    }
    session.answer(
        Json.object()
            .with("properties", client == Client.java ? forJava : broker)
            .with("schema_registry", registry)
            .with("writes", principal.topics())
            .with("group_prefix", principal.groupPrefix()));
    return 0;
  }

  private Principal principal(Session session) throws IOException {
    String wanted = key == null ? role.name() : key;
    return Principals.read(new ConfigFile(session.home().folder()))
        .local(List.of())
        .find(wanted)
        .filter(principal -> principal.roles().contains(role))
        .orElseThrow(
            () ->
                Problem.badInput(
                    "bad_input",
                    "kafka.principals in config.yaml has no %s '%s'".formatted(role, wanted)));
  }

  private static void print(Session session, String start, Map<String, String> properties) {
    new ClientProperties(properties)
        .text()
        .lines()
        .forEach(line -> session.screen().line(start + line));
  }
}
