package dev.cordon.system.cluster;

import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.door.Principals;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.tls.Authorities;
import dev.cordon.standalone.registry.Accounts;
import dev.cordon.standalone.registry.SchemaRegistry;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.ClassArchive;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import tools.jackson.databind.JsonNode;

/**
 * Cordon as a team runs it: two replicas of each service and two nodes, each process with a home
 * and logins of its own, on three brokers, PostgreSQL and S3, behind nginx.
 */
public final class Team implements AutoCloseable {
  public static final List<String> SERVICES = List.of("gateway", "policy", "evidence", "review");
  public static final List<String> NODES = List.of("a", "b");

  /** A third node that has all of a node's secrets, and no process. */
  public static final String SPARE_NODE = "c";

  /** The Kafka principals who send tasks, send answers, and read the log. */
  public static final String PRODUCER = "tracker";

  public static final String REVIEWER = "rita";
  public static final String AUDITOR = "siem";

  /** How soon a replica's runs go to another. Brokers allow no less by default. */
  public static final Duration FAILOVER = Duration.ofSeconds(6);

  private final Path folder;
  private final Deque<AutoCloseable> owned = new ArrayDeque<>();
  private final Map<String, List<Daemon>> processes = new HashMap<>();
  private final Map<String, Integer> probePorts = new HashMap<>();
  private final Brokers brokers = own(new Brokers());
  private final Nginx nginx = own(new Nginx());
  private TeamSite site;
  private Postgres postgres;
  private ObjectStore store;
  private HttpClient client;
  private Api admin;
  private Api submitter;
  private Api reviewer;
  private Producer<String, byte[]> producer;
  private Producer<String, byte[]> answerer;

  /** Returns once every process is ready. Tasks can name repositories on one host. */
  public Team(Path folder, String repositoryHost) throws Exception {
    this.folder = folder;
    owned.add(OneCluster.awaitTurn());
    try {
      start(repositoryHost);
    } catch (Exception | AssertionError e) {
      close();
      throw e;
    }
  }

  public Api admin() {
    return admin;
  }

  public Api submitter() {
    return submitter;
  }

  public Api reviewer() {
    return reviewer;
  }

  public Producer<String, byte[]> producer() {
    return producer;
  }

  public Producer<String, byte[]> answerer() {
    return answerer;
  }

  /** The command line, as the admin. */
  public Cli cli() throws IOException {
    return new Cli(
        Map.of(
            "CORDON_HOME", folder.resolve("client").toString(),
            "CORDON_URL", nginx.url(),
            "CORDON_CA_FILE", site.file("ca.pem").toString(),
            "CORDON_TOKEN", Files.readString(site.file("admin-token"))));
  }

  public TeamSite site() {
    return site;
  }

  public Map<String, Object> superuser() throws IOException {
    return site.kafka(Brokers.SUPERUSER);
  }

  /** A service's replicas, or a node's two processes. */
  public List<Daemon> processes(String serviceOrNode) {
    return processes.get(serviceOrNode);
  }

  public List<Daemon> processes() {
    return processes.values().stream().flatMap(List::stream).toList();
  }

  /** A process's port for health and metrics. */
  public Api probes(String process) {
    return new Api(path -> "http://127.0.0.1:" + probePorts.get(process), "");
  }

  /** Another server that has a certificate from the site, with the admin's token. */
  public Api adminAt(String url) throws IOException {
    return new Api(path -> url, Files.readString(site.file("admin-token")).strip(), client);
  }

  public List<Daemon> brokers() {
    return brokers.daemons();
  }

  public Postgres postgres() {
    return postgres;
  }

  public ObjectStore store() {
    return store;
  }

  /** The home of a node, or of a process such as {@code review-0}. */
  public Path home(String name) {
    return folder.resolve("homes").resolve(name);
  }

  /** Waits until every partition has all its replicas, so that the next broker can be spared. */
  public void awaitReplication() throws IOException {
    try (Admin kafka = Admin.create(superuser())) {
      Wait.until(
          "three brokers are in step",
          () ->
              kafka.describeCluster().nodes().get().size() == 3
                  && kafka
                      .describeTopics(kafka.listTopics().names().get())
                      .allTopicNames()
                      .get()
                      .values()
                      .stream()
                      .flatMap(topic -> topic.partitions().stream())
                      .allMatch(each -> each.isr().size() == each.replicas().size()));
    }
  }

  public String healthOf(String node) {
    return node(node).path("health").asString("");
  }

  /** What {@code cordon nodes} says of a node. */
  public JsonNode node(String node) {
    return admin
        .get("/v1/nodes")
        .json()
        .path("items")
        .valueStream()
        .filter(each -> each.get("name").asString().equals(node))
        .findFirst()
        .orElse(Json.MAPPER.missingNode());
  }

  @Override
  public void close() throws Exception {
    while (!owned.isEmpty()) {
      owned.pop().close();
    }
  }

  private void start(String repositoryHost) throws Exception {
    ClassArchive.make();
    postgres = own(new Postgres());
    List<String> nodes = List.of(NODES.get(0), NODES.get(1), SPARE_NODE);
    site =
        new TeamSite(
            folder.resolve("site"),
            Map.of(
                "url", nginx.url(),
                "kafka", brokers.addresses(),
                "schema-registry", nginx.registryUrl(),
                "database", postgres.url(),
                "blobs", "s3://" + ObjectStore.BUCKET + "/team",
                "s3-endpoint", nginx.s3Url()),
            nodes);
    for (String outsider : List.of(PRODUCER, REVIEWER, AUDITOR)) {
      site.addKafkaLogin(outsider);
    }
    Map<String, Object> principals =
        Map.of(
            PRODUCER,
            Map.of("roles", List.of("producer")),
            REVIEWER,
            Map.of("roles", List.of("reviewer")),
            AUDITOR,
            Map.of("roles", List.of("auditor")));
    Files.write(
        site.file("shared/config.yaml"),
        Json.bytes(
            Map.of(
                "kafka", Map.of("nodes", nodes, "principals", principals),
                "repositories", Map.of("hosts", List.of(repositoryHost)))));

    Map<String, List<Integer>> ports = new HashMap<>();
    SERVICES.forEach(service -> ports.put(service, List.of(Port.free(), Port.free())));
    startBackingServers(ports);
    for (String service : SERVICES) {
      for (int replica = 0; replica < 2; replica++) {
        startReplica(service, service + "-" + replica, ports.get(service).get(replica));
      }
    }
    for (String node : NODES) {
      startNode(node);
    }
    processes().forEach(Daemon::await);
    connect();
  }

  private void startBackingServers(Map<String, List<Integer>> ports) throws Exception {
    brokers.start(folder.resolve("kafka"), site.certificateForLoopback(), site.passwords("kafka"));
    List<Map<String, Object>> identities =
        site.logins("s3").stream()
            .map(login -> ObjectStore.identity(login.name(), login.password(), login.rights()))
            .toList();
    store = own(new ObjectStore(folder.resolve("s3"), identities));
    for (TeamSite.Login login : site.logins("database")) {
      postgres.execute(
          "CREATE USER %s PASSWORD '%s'; GRANT CREATE ON DATABASE postgres TO %s"
              .formatted(login.name(), login.password(), login.name()));
    }
    brokers.daemons().forEach(Daemon::await);
    awaitReplication();

    // Confluent's registry cannot be had, so Cordon's own stands in, on these brokers.
    Map<String, String> passwords = site.passwords("registry");
    Principals principals = Principals.read(new ConfigFile(site.file("shared")));
    SchemaRegistry registry =
        own(
            SchemaRegistry.start(
                site.client("setup"),
                Port.free(),
                new Accounts(
                    (login, password) -> password.equals(passwords.get(login)),
                    Brokers.SUPERUSER,
                    () -> principals)));
    nginx.start(site.file("proxy"), ports, registry.url(), store.await().endpoint());

    cli()
        .ok(
            "kafka-setup",
            "--kafka-config=" + site.configOf(Brokers.SUPERUSER),
            "--config=" + site.file("shared/config.yaml"),
            "--replication-factor=3");
  }

  private void startReplica(String service, String name, int port) throws IOException {
    site.home(home(name), "shared", service);
    List<String> settings =
        new ArrayList<>(
            List.of("settings=" + service + ".settings", "process=" + name, "port=" + port));
    settings.add("failover=" + FAILOVER.toSeconds() + "s");
    if (service.equals("gateway")) {
      settings.addAll(List.of("node-timeout=15s", "preview-port=" + Port.free()));
    }
    start(service, name, service, home(name), settings);
  }

  private void startNode(String node) throws IOException {
    Path home = site.home(home(node), "node-" + node);
    start(
        node,
        node + "-workspace",
        "workspace",
        home,
        List.of("settings=node.settings,workspace.settings", "port=" + Port.free()));
    start(
        node,
        node + "-executor",
        "executor",
        home,
        List.of("settings=node.settings,executor.settings", "capacity=4"));
  }

  private void start(String group, String name, String service, Path home, List<String> settings) {
    int probes = Port.free();
    probePorts.put(name, probes);
    String main =
        "dev.cordon.%s.%s%sApplication"
            .formatted(
                service, service.substring(0, 1).toUpperCase(Locale.ROOT), service.substring(1));
    List<String> command = new ArrayList<>(List.of("env", "--chdir=" + home));
    command.addAll(
        Checkout.server(main, "--cordon.home=" + home, "--cordon.metrics-port=" + probes));
    settings.forEach(setting -> command.add("--cordon." + setting));
    processes
        .computeIfAbsent(group, unused -> new ArrayList<>())
        .add(own(new Daemon(name, command, Map.of(), () -> isReady(name))));
  }

  private void connect() throws IOException {
    client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .sslContext(Authorities.context(site.file("ca.pem")))
            .build();
    admin = adminAt(nginx.url());
    submitter = newUser("sam", "submitter");
    reviewer = newUser(REVIEWER, "reviewer");
    producer = producerAs(PRODUCER);
    answerer = producerAs(REVIEWER);
  }

  private Api newUser(String name, String role) {
    Api.Answer made = admin.post("/v1/tokens", Map.of("name", name, "roles", List.of(role)));
    return admin.withToken(made.expect(201).json().get("token").asString());
  }

  private Producer<String, byte[]> producerAs(String login) throws IOException {
    return own(
        new KafkaProducer<>(site.kafka(login), new StringSerializer(), new ByteArraySerializer()));
  }

  private boolean isReady(String process) {
    try {
      return probes(process).get("/readyz").status() == 200;
    } catch (UncheckedIOException notYet) {
      return false;
    }
  }

  private <T extends AutoCloseable> T own(T part) {
    owned.push(part);
    return part;
  }
}
