package dev.cordon.cli.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteTest {
  private static final Instant NOW = Instant.parse("2030-01-31T09:00:00Z");
  private static final Shape COMPOSE =
      new Shape(Shape.Target.compose, Map.of("url", "https://cordon.example.com"));
  private static final Map<String, String> OUTSIDE =
      Map.of(
          "url", "https://cordon.example.com",
          "kafka", "k1:9093,k2:9093",
          "schema-registry", "https://registry.example.com",
          "database", "jdbc:postgresql://db/cordon",
          "blobs", "s3://team/cordon");
  private static final Pattern SECRET =
      Pattern.compile("\\b[0-9a-f]{64}\\b|BEGIN PRIVATE KEY-----[^-]+|private_key\":\"[^\"]+");

  @TempDir Path folder;

  @Test
  void aSecretIsOnlyWithItsProcessAndTheServerThatChecksIt() throws IOException {
    Map<String, Set<String>> holders = new HashMap<>();
    files(create("site"))
        .forEach(
            (file, text) -> {
              if (file.contains("/")) {
                for (String secret : secretsIn(text)) {
                  holders
                      .computeIfAbsent(secret, any -> new TreeSet<>())
                      .add(file.split("/", 2)[0]);
                }
              }
            });

    Set<Set<String>> shared = new HashSet<>(holders.values());
    shared.removeIf(
        folders ->
            folders.size() == 1
                || (folders.size() == 2
                    && Stream.of("kafka", "registry", "postgres", "s3")
                        .anyMatch(folders::contains)));
    assertThat(shared)
        .containsExactlyInAnyOrder(
            Set.copyOf(Shape.SERVICES), // The admin's token.
            Set.of("evidence", "node-a", "node-b"), // The snapshots' key.
            Set.of("gateway", "node-a"),
            Set.of("gateway", "node-b"));
    assertThat(holders.values()).noneMatch(all -> all.containsAll(List.of("postgres", "node-a")));
  }

  @Test
  void noTwoSitesShareASecretAndNoOtherUserCanEnterOne() throws IOException {
    Path site = create("site");

    assertThat(secretsIn(files(site).toString()))
        .hasSizeGreaterThan(30)
        .doesNotContainAnyElementsOf(secretsIn(files(create("other")).toString()));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(site)))
        .isEqualTo("rwx------");
  }

  @Test
  void nothingIsOverwritten() throws IOException {
    Path site = create("site");
    Map<String, String> before = files(site);

    assertThatThrownBy(() -> create("site")).hasMessageContaining("never replaced");
    assertThatThrownBy(() -> Site.open(site).addNode("a", NOW)).hasMessageContaining("already");

    assertThat(files(site)).isEqualTo(before);
  }

  @Test
  void addingANodeKeepsEveryLineAndCanBeDoneAgainAfterACrash() throws IOException {
    Path site = create("site");
    Path config = site.resolve("shared/config.yaml");
    Files.writeString(config, "retention:\n  nodes: [x]\n" + Files.readString(config));
    Map<String, String> before = files(site);

    Site.open(site).addNode("c", NOW);
    Files.delete(site.resolve("node-c/node.settings"));
    Site.open(site).addNode("c", NOW);

    Map<String, String> after = files(site);
    assertThat(after.get("shared/config.yaml"))
        .isEqualTo(before.remove("shared/config.yaml").replace("\"b\"]", "\"b\", \"c\"]"));
    before.forEach(
        (file, text) ->
            assertThat(
                    after.get(file).lines().filter(line -> !line.matches(".*(node-c\\b|s\\.c=).*")))
                .as(file)
                .containsExactlyElementsOf(text.lines().toList()));
    assertThat(after.get("gateway/gateway.settings")).containsOnlyOnce("node-secrets.c=");
    assertThat(
            Json.parse(Files.readAllBytes(site.resolve("s3/identities.json"))).list("identities"))
        .filteredOn(identity -> identity.text("name").equals("cordon-node-c"))
        .singleElement()
        .asString()
        .contains(
            "[\"List:cordon\",\"Read:cordon/team/blobs/*\",\"Write:cordon/team/staging/c/*\"]");
  }

  @Test
  void aFileThatCannotTakeTheNodeLeavesAllAsTheyWere() throws IOException {
    Path site = create("site");
    Files.writeString(site.resolve("shared/config.yaml"), "kafka:\n  nodes:\n    - a\n");
    Map<String, String> before = files(site);

    assertThatThrownBy(() -> Site.open(site).addNode("c", NOW))
        .hasMessageContainingAll("config.yaml", "nodes: [", "nothing was changed");

    assertThat(files(site)).isEqualTo(before);
  }

  @Test
  void renewingReplacesOnlyItsOwnCertificates() throws IOException, GeneralSecurityException {
    Path site = create("site");
    Files.writeString(site.resolve("proxy/tls.pem"), files(create("other")).get("proxy/tls.pem"));
    Instant later = NOW.plus(Duration.ofDays(700));

    assertThat(Site.open(site).renew(later))
        .containsExactly(
            "kafka/tls.pem",
            "node-a/tls.pem",
            "node-b/tls.pem",
            "postgres/tls.pem",
            "proxy/inner.pem");

    String renewed = files(site).get("node-a/tls.pem");
    assertThat(Site.open(site).authority().hostsIn(renewed)).contains(List.of("node-a"));
    assertThat(Authority.certificateIn(renewed).getNotAfter())
        .isEqualTo(later.plus(Authority.LIFE));
  }

  @Test
  void forSystemdItHasTheAddressesThatItWasGiven() throws IOException {
    Map<String, String> given = new HashMap<>(OUTSIDE);
    given.putAll(Map.of("first-port", "20000", "sasl", "SCRAM-SHA-512"));
    Path site = folder.resolve("site");

    Site.create(site, new Shape(Shape.Target.systemd, given), List.of("a=10.0.0.7:9000"), "", NOW);

    Map<String, String> files = files(site);
    assertThat(files.get("gateway/gateway.settings").lines())
        .contains(
            "kafka=k1:9093,k2:9093",
            "address=127.0.0.1",
            "port=20000",
            "nodes.a=https://10.0.0.7:9000");
    assertThat(files.get("node-a/kafka.properties")).contains("scram.ScramLoginModule");
    assertThat(files.get("logins.txt")).contains("kafka cordon-node-a ", "database cordon_review ");
    assertThat(site.resolve("kafka")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          url      | http://cordon.example.com     | a=h     | give --url in the form https://
          url      | https://a;b                   | a=h     | give --url
          url      | https://a:70000               | a=h     | give --url
          kafka    |                               | a=h     | give --kafka
          database | jdbc:postgresql://db/${HOME}  | a=h     | give --database
          previews | example.com                   | a=h     | a domain apart
          images   | images.example.com/team:1     | a=h     | does not go with --for systemd
          sasl     | PLAIN                         | a       | NAME=HOST
          sasl     | PLAIN                         | ../a=h  | NAME=HOST
          sasl     | PLAIN                         | a=h:80  | from 1024
          sasl     | PLAIN                         | a=h a=i | a node a already
          """)
  void badInputIsNamedAndLeavesNothing(String option, String value, String nodes, String error) {
    Map<String, String> given = new HashMap<>(OUTSIDE);
    given.compute(option, (name, old) -> value);

    assertThatThrownBy(
            () ->
                Site.create(
                    folder.resolve("site"),
                    new Shape(Shape.Target.systemd, given),
                    List.of(nodes.split(" ", -1)),
                    "",
                    NOW))
        .isInstanceOf(Problem.class)
        .hasMessageContaining(error);
    assertThat(folder).isEmptyDirectory();
  }

  private Path create(String name) throws IOException {
    Site.create(folder.resolve(name), COMPOSE, List.of(), "", NOW);
    return folder.resolve(name);
  }

  private static List<String> secretsIn(String text) {
    return SECRET.matcher(text).results().map(MatchResult::group).distinct().toList();
  }

  private static Map<String, String> files(Path site) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(site)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        files.put(site.relativize(file).toString(), Files.readString(file));
      }
    }
    return files;
  }
}
