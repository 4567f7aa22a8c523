package dev.cordon.system.cluster;

import dev.cordon.cli.deploy.Shape;
import dev.cordon.cli.deploy.Site;
import dev.cordon.platform.kafka.ClientProperties;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** The settings and secrets that {@code cordon deploy init} writes, and what an operator adds. */
public final class TeamSite {
  /** A line of {@code logins.txt}. */
  public record Login(String name, String password, List<String> rights) {}

  private final Path folder;
  private final Site site;

  TeamSite(Path folder, Map<String, String> addresses, List<String> nodes) throws IOException {
    this.folder = folder;
    site =
        Site.create(
            folder,
            new Shape(Shape.Target.systemd, addresses),
            nodes.stream().map(node -> node + "=127.0.0.1:" + Port.free()).toList(),
            "",
            Instant.now());
  }

  public Path file(String name) {
    return folder.resolve(name);
  }

  String certificateForLoopback() throws IOException {
    return site.authority().issue(List.of("127.0.0.1"), Instant.now());
  }

  /** Gives someone outside Cordon a login for Kafka and the registry. */
  void addKafkaLogin(String name) throws IOException {
    Path logins = file("logins.txt");
    for (String server : List.of("kafka", "registry")) {
      Files.writeString(
          logins, server + " " + name + " " + UUID.randomUUID() + "\n", StandardOpenOption.APPEND);
    }
  }

  /** The logins for {@code kafka}, {@code registry}, {@code database} or {@code s3}. */
  public List<Login> logins(String server) throws IOException {
    return Files.readAllLines(file("logins.txt")).stream()
        .map(line -> List.of(line.split(" ", -1)))
        .filter(words -> words.get(0).equals(server))
        .map(words -> new Login(words.get(1), words.get(2), words.subList(3, words.size())))
        .toList();
  }

  public String setting(String service, String name) throws IOException {
    return Files.readAllLines(file(service + "/" + service + ".settings")).stream()
        .filter(line -> line.startsWith(name + "="))
        .findFirst()
        .orElseThrow()
        .substring(name.length() + 1);
  }

  public Map<String, String> passwords(String server) throws IOException {
    Map<String, String> passwords = new HashMap<>();
    logins(server).forEach(login -> passwords.put(login.name(), login.password()));
    return passwords;
  }

  /** A folder's {@code kafka.properties}, made to work from any working folder. */
  public ClientProperties client(String owner) throws IOException {
    Map<String, String> values =
        new HashMap<>(
            ClientProperties.parse(owner, Files.readAllBytes(file(owner + "/kafka.properties")))
                .values());
    values.replaceAll((key, value) -> key.endsWith(".location") ? file("ca.pem") + "" : value);
    return new ClientProperties(values);
  }

  /** A Java client's properties for the brokers. */
  public Map<String, Object> kafka(String login) throws IOException {
    Map<String, Object> client = new HashMap<>(client("setup").connection());
    client.put(
        "sasl.jaas.config",
        "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"%s\";"
            .formatted(login, passwords("kafka").get(login)));
    client.putAll(Map.of("enable.metrics.push", false, "metric.reporters", ""));
    return client;
  }

  /** Writes a login's client properties, for the brokers and the registry. */
  public Path configOf(String login) throws IOException {
    ClientProperties client =
        client("setup")
            .with("sasl.jaas.config", (String) kafka(login).get("sasl.jaas.config"))
            .with("basic.auth.user.info", login + ":" + passwords("registry").get(login));
    return Files.writeString(file(login + ".properties"), client.text());
  }

  /** Makes a home that holds what these folders hold, and nothing else. */
  Path home(Path home, String... folders) throws IOException {
    Files.createDirectories(home);
    for (String name : folders) {
      try (Stream<Path> files = Files.list(file(name))) {
        for (Path each : files.toList()) {
          Files.copy(each, home.resolve(each.getFileName()));
        }
      }
    }
    return home;
  }
}
