package dev.cordon.system.door;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.cordon.platform.door.LocalLogins;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.service.Services;
import dev.cordon.standalone.LocalKafka;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.PlainKafka;
import dev.cordon.system.harness.Wait;
import dev.cordon.workspace.WorkspaceService;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.ClusterAuthorizationException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.quota.ClientQuotaFilter;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/**
 * Every topic, consumer groups and the registry, with every login and with none, on the embedded
 * broker. No service runs, so anything can be written. The last test takes rights away.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class KafkaAccessIT {
  private static final String CONFIG =
      """
      kafka:
        nodes: [a, a-b]
        principals:
          ci: {roles: producer}
          ann: {roles: reviewer}
          ann-lee: {roles: auditor}
      """;

  /** Read, write and cut. A heading is a login, with {@code cordon-} left off. */
  private static final String TOPICS =
      """
      topic                          gateway policy evidence review node-a producer reviewer auditor ci ann ann-lee nobody
      cordon.runs                    rw      rw     rwc      rw     r      -        -        r       -  -   r       -
      cordon.output                  rw      r      rc       r      -      -        -        r       -  -   r       -
      cordon.closed-runs             r       r      rw       r      r      -        -        r       -  -   r       -
      cordon.evidence-index          -       -      rw       -      -      -        -        r       -  -   r       -
      cordon.follow-ups              -       -      r        w      -      -        -        -       -  -   -       -
      cordon.policies                -       rw     -        -      -      -        -        r       -  -   r       -
      cordon.bindings                -       rw     -        -      -      -        -        r       -  -   r       -
      cordon.identities              rw      r      r        rw     -      -        -        -       -  -   -       -
      cordon.fleet                   rw      -      -        -      -      -        -        -       -  -   -       -
      cordon.service-state           -       -      -        rw     -      -        -        -       -  -   -       -
      cordon.dead-letters            rw      -      w        w      -      -        -        r       -  -   r       -
      cordon.tasks                   rw      -      -        w      -      w        -        -       -  -   -       -
      cordon.tasks.ci                rw      -      -        -      -      -        -        -       w  -   -       -
      cordon.task-status             w       -      -        r      -      r        -        -       r  -   -       -
      cordon.approval-requests       -       -      -        w      -      -        r        -       -  r   -       -
      cordon.approval-decisions      w       -      -        r      -      -        w        -       -  -   -       -
      cordon.approval-decisions.ann  w       -      -        r      -      -        -        -       -  w   -       -
      cordon.node.a                  rw      -      -        -      w      -        -        -       -  -   -       -
      cordon.node.a-b                rw      -      -        -      -      -        -        -       -  -   -       -
      _cordon.schemas                -       -      -        -      -      -        -        -       -  -   -       -
      __consumer_offsets             -       -      -        -      -      -        -        -       -  -   -       -
      """;

  /** Use. */
  private static final String GROUPS =
      """
      group                          gateway policy evidence review node-a producer reviewer auditor ci ann ann-lee nobody
      cordon-gateway-tasks           u       -      -        -      -      -        -        -       -  -   -       -
      cordon-policy-owners           -       u      -        -      -      -        -        -       -  -   -       -
      cordon-evidence-owners         -       -      u        -      -      -        -        -       -  -   -       -
      cordon-review-answers.ann      -       -      -        u      -      -        -        -       -  -   -       -
      cordon-client-auditor-1        -       -      -        -      -      -        -        u       -  -   -       -
      cordon-client-ci-1             -       -      -        -      -      -        -        -       u  -   -       -
      cordon-client-ann-1            -       -      -        -      -      -        -        -       -  u   -       -
      cordon-client-ann-lee-1        -       -      -        -      -      -        -        -       -  -   u       -
      any-other                      -       -      -        -      -      u        u        u       -  -   -       -
      """;

  /** Add a version. Every login may read a subject, and none may change or delete one. */
  private static final String SUBJECTS =
      """
      topic                          gateway policy evidence review node-a producer reviewer auditor ci ann ann-lee nobody
      cordon.runs                    -       -      -        -      -      -        -        -       -  -   -       -
      cordon.node.a                  -       -      -        -      -      -        -        -       -  -   -       -
      cordon.task-status             -       -      -        -      -      -        -        -       -  -   -       -
      cordon.tasks                   -       -      -        -      -      a        -        -       -  -   -       -
      cordon.tasks.ci                -       -      -        -      -      -        -        -       a  -   -       -
      cordon.approval-decisions      -       -      -        -      -      -        a        -       -  -   -       -
      cordon.approval-decisions.ann  -       -      -        -      -      -        -        -       -  a   -       -
      """;

  private static final Map<String, String> SCHEMA = Map.of("schema", "\"string\"");

  private Path home;
  private LocalKafka local;
  private PlainKafka admin;

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    home = folder;
    logRefusals(Level.OFF);
    Files.writeString(home.resolve("config.yaml"), CONFIG);
    local = new LocalKafka(home, 0, 0);
    local.setUp(List.of(), 1);
    admin = PlainKafka.of(home, local.brokers(), local.registry());
    try (Attempts attempts = new Attempts(admin.client())) {
      attempts.write(rows(TOPICS).stream().filter(topic -> topic.startsWith("cordon.")).toList());
      assertThat(attempts.commit(List.of("any-other"), "cordon.runs")).isNotEmpty();
    }
  }

  @AfterAll
  void stop() {
    local.close();
    logRefusals(Level.WARN);
  }

  /** Kafka logs each of the hundreds of refusals as an error. */
  private static void logRefusals(Level level) {
    for (String name : List.of("kafka", "org.apache.kafka")) {
      ((Logger) LoggerFactory.getLogger(name)).setLevel(level);
    }
  }

  @Test
  @Order(1)
  void theTableNamesEveryTopic() throws Exception {
    try (Admin client = Admin.create(admin.client())) {
      Set<String> topics = new TreeSet<>(client.listTopics().names().get());
      topics.add("__consumer_offsets");
      assertThat(rows(TOPICS)).containsExactlyInAnyOrderElementsOf(topics);
    }
  }

  static List<String> logins() {
    return cells(TOPICS.lines().findFirst().orElseThrow()).stream().skip(1).toList();
  }

  @ParameterizedTest
  @MethodSource("logins")
  @Order(2)
  void aLoginHasItsRightsAndNoOthers(String column) {
    boolean ours = column.matches("gateway|policy|evidence|review|node-a");
    PlainKafka kafka = admin.as(ours ? "cordon-" + column : column);
    Set<String> readable = marked(TOPICS, column, "r");
    try (Attempts attempts = new Attempts(kafka.client())) {
      assertThat(attempts.read(rows(TOPICS))).as("reads").isEqualTo(readable);
      assertThat(attempts.write(rows(TOPICS))).as("writes").isEqualTo(marked(TOPICS, column, "w"));
      assertThat(attempts.cut(rows(TOPICS))).as("cuts").isEqualTo(marked(TOPICS, column, "c"));
      assertThat(attempts.commit(rows(GROUPS), readable.stream().findAny().orElse("cordon.runs")))
          .isEqualTo(marked(GROUPS, column, "u"));
      assertThat(attempts.administer("cordon.runs")).isEmpty();
    }
    for (String topic : rows(SUBJECTS)) {
      String subject = topic + "-value";
      assertThat(
              Stream.of(
                      kafka.ask("POST", "/subjects/" + subject + "/versions", SCHEMA),
                      kafka.ask("GET", "/subjects/" + subject + "/versions/1", Map.of()),
                      kafka.ask("PUT", "/config/" + subject, Map.of("compatibility", "FULL")),
                      kafka.ask("DELETE", "/subjects/" + subject, Map.of()))
                  .map(HttpResponse::statusCode))
          .as(subject)
          .containsExactly(
              marked(SUBJECTS, column, "a").contains(topic) ? 200 : 403, 200, 403, 403);
    }
    assertThat(kafka.ask("PUT", "/config", Map.of("compatibility", "NONE")).statusCode())
        .isEqualTo(403);
  }

  @Test
  @Order(3)
  void nothingWorksWithAWrongPasswordOrWithNone(@TempDir Path other) throws IOException {
    PlainKafka guess =
        new PlainKafka(admin.brokers(), admin.registry(), LocalLogins.create(other), admin.login());
    try (Attempts attempts = new Attempts(guess.client())) {
      assertThat(attempts.read(rows(TOPICS))).isEmpty();
      assertThat(attempts.write(List.of("cordon.approval-decisions"))).isEmpty();
    }
    assertThat(guess.ask("GET", "/subjects", Map.of()).statusCode()).isEqualTo(401);

    assertHangsUp(Map.of("bootstrap.servers", admin.brokers()));
    assertThat(new Api(path -> admin.registry(), "").get("/subjects").status()).isEqualTo(401);
  }

  @Test
  @Order(3)
  void theControllersPortIsGuardedToo() throws Exception {
    ConfigResource broker = new ConfigResource(ConfigResource.Type.BROKER, "1");
    String controller;
    try (Admin client = Admin.create(admin.client())) {
      Config settings = client.describeConfigs(List.of(broker)).all().get().get(broker);
      controller = settings.get("controller.quorum.voters").value().replace("1@", "");
    }
    Map<String, Object> outsider = admin.as("reviewer").client();
    outsider.remove("bootstrap.servers");
    outsider.put("bootstrap.controllers", controller);
    try (Admin client = Admin.create(outsider)) {
      assertThatThrownBy(client.describeAcls(AclBindingFilter.ANY).values()::get)
          .hasCauseInstanceOf(ClusterAuthorizationException.class);
    }
    assertHangsUp(Map.of("bootstrap.controllers", controller));
  }

  @Test
  @Order(3)
  void anOutsidersSizesAndRateAreLimited() throws Exception {
    PlainKafka ci = admin.as("ci");
    Map<String, Object> packing = ci.client();
    packing.putAll(Map.of("compression.type", "gzip", "max.request.size", 8 << 20));
    try (KafkaProducer<byte[], byte[]> producer =
        new KafkaProducer<>(packing, new ByteArraySerializer(), new ByteArraySerializer())) {
      assertThatThrownBy(
              producer.send(new ProducerRecord<>("cordon.tasks.ci", new byte[2 << 20]))::get)
          .hasCauseInstanceOf(RecordTooLargeException.class);
    }
    String path = "/subjects/cordon.tasks.ci-value/versions";
    String deep = "{\"type\":\"array\",\"items\":".repeat(70) + "\"int\"" + "}".repeat(70);
    String large = "{\"type\":\"string\",\"note\":\"" + "x".repeat(70_000) + "\"}";
    assertThat(ci.ask("POST", path, Map.of("schema", deep)).statusCode()).isEqualTo(422);
    assertThat(ci.ask("POST", path, Map.of("schema", large)).statusCode()).isEqualTo(413);
    try (Admin client = Admin.create(admin.client())) {
      assertThat(client.describeClientQuotas(ClientQuotaFilter.all()).entities().get())
          .containsEntry(user("ci"), Map.of("producer_byte_rate", 1048576.0))
          .containsEntry(user("cordon-node-a"), Map.of("producer_byte_rate", 67108864.0));
    }
  }

  @Test
  @Order(3)
  void aNodeThatWasNotSetUpSaysSo(@TempDir Path nodeHome) throws IOException {
    String[] settings = {
      "--cordon.home=" + nodeHome,
      "--cordon.node=c",
      "--cordon.kafka=" + local.brokers(),
      "--cordon.schema-registry=" + local.registry(),
      "--cordon.kafka-config=" + local.configFor("cordon-node-c"),
      "--logging.level.org.apache.kafka=off"
    };
    assertThatThrownBy(() -> Services.start("workspace", settings, WorkspaceService.class))
        .rootCause()
        .hasMessageContainingAll("no right on cordon.runs", "cordon kafka-setup");
  }

  @Test
  @Order(4)
  void setUpPlansAddsAndRemovesAndThenHasNothingToDo(@TempDir Path folder) throws Exception {
    try (Admin client = Admin.create(admin.client())) {
      client
          .createAcls(
              List.of(
                  write("intruder", "cordon.runs"),
                  write("mirror", "cordon.runs"),
                  write("shop", "orders"),
                  write("everywhere", "*")))
          .all()
          .get();
      Wait.until(
          "the ACLs are in force",
          () -> !client.describeAcls(write("everywhere", "*").toFilter()).values().get().isEmpty());
    }
    Path config =
        Files.writeString(
            folder.resolve("config.yaml"),
            "kafka: {nodes: [a, c], keep: mirror, logins: {cordon-node-c: sa-7}}");
    Cli cli = new Cli(Map.of("CORDON_HOME", folder.toString()));
    String login = "--kafka-config=" + admin.configIn(folder);

    JsonNode plan =
        Json.MAPPER.readTree(cli.ok("kafka-setup", login, "--partitions=1", "--dry-run", "--json"));
    assertThat(plan.get("changes").toString())
        .contains(
            "create cordon.node.c",
            "register NodeReport under cordon.node.c-value",
            "remove ACL: allow User:intruder write on topic cordon.runs",
            "remove the limit on writing of User:ci")
        .doesNotContain("User:mirror", "User:shop");
    assertThat(plan.get("warnings").toString()).contains("User:everywhere");
    assertThat(writes("ci", "cordon.tasks.ci")).isTrue();

    JsonNode done = Json.MAPPER.readTree(cli.ok("kafka-setup", login, "--partitions=1", "--json"));
    assertThat(done.get("changes")).isEqualTo(plan.get("changes"));
    assertThat(writes("ci", "cordon.tasks.ci")).isFalse();
    assertThat(writes("cordon-node-a-b", "cordon.node.a-b")).isFalse();
    try (Attempts gateway = new Attempts(admin.as("cordon-gateway").client())) {
      assertThat(gateway.read(List.of("cordon.tasks.ci", "cordon.node.a-b"))).hasSize(2);
    }
    assertThat(writes("sa-7", "cordon.node.c")).isTrue();
    Wait.until(
        "nothing is left to change",
        () -> cli.ok("kafka-setup", login, "--partitions=1", "--dry-run").contains("Nothing to"));

    assertThat(cli.run("kafka-setup", login).exits(1).err()).contains("has 1 partitions");
    String asNode = "--kafka-config=" + admin.as("cordon-node-a").configIn(folder);
    assertThat(cli.run("kafka-setup", asNode, "--partitions=1").exits(1).err())
        .containsIgnoringCase("authorization failed");
    Files.writeString(config, "kafak: {nodes: [a]}");
    assertThat(cli.run("kafka-setup", login).exits(2).err()).contains("no section 'kafka'");
  }

  /** Without SASL a listener hangs up before it says anything of the cluster. */
  private static void assertHangsUp(Map<String, Object> address) {
    Admin plain = Admin.create(address);
    try {
      assertThatThrownBy(
              plain.describeCluster(new DescribeClusterOptions().timeoutMs(500)).nodes()::get)
          .hasCauseInstanceOf(TimeoutException.class);
    } finally {
      plain.close(Duration.ZERO);
    }
  }

  private boolean writes(String login, String topic) {
    try (Attempts attempts = new Attempts(admin.as(login).client())) {
      return !attempts.write(List.of(topic)).isEmpty();
    }
  }

  private static AclBinding write(String login, String topic) {
    return new AclBinding(
        new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL),
        new AccessControlEntry("User:" + login, "*", AclOperation.WRITE, AclPermissionType.ALLOW));
  }

  private static ClientQuotaEntity user(String login) {
    return new ClientQuotaEntity(Map.of(ClientQuotaEntity.USER, login));
  }

  private static List<String> rows(String table) {
    return table.lines().skip(1).map(line -> cells(line).get(0)).toList();
  }

  private static Set<String> marked(String table, String column, String mark) {
    int at = cells(table.lines().findFirst().orElseThrow()).indexOf(column);
    return table
        .lines()
        .skip(1)
        .map(KafkaAccessIT::cells)
        .filter(row -> row.get(at).contains(mark))
        .map(row -> row.get(0))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static List<String> cells(String line) {
    return List.of(line.split(" +"));
  }
}
