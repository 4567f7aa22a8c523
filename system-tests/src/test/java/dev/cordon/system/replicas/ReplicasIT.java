package dev.cordon.system.replicas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.gateway.GatewayService;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.duty.Ownership;
import dev.cordon.platform.duty.Reconciler;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.Credentials;
import dev.cordon.platform.identity.Token;
import dev.cordon.platform.identity.TokenOrder;
import dev.cordon.platform.identity.Tokens;
import dev.cordon.platform.kafka.ClientProperties;
import dev.cordon.platform.kafka.StreamBus;
import dev.cordon.platform.log.Freshness;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.service.Services;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.CredentialKind;
import dev.cordon.schemas.avro.RunCancelled;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.standalone.LocalKafka;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.databind.JsonNode;

/** Two gateways on a real broker. The later tests take them away, so the order is fixed. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReplicasIT {
  private static final String TOKEN = "cordon_" + "the0admins0token".repeat(3);
  private static final List<RunId> RUNS =
      IntStream.range(0, 16).mapToObj(n -> new RunId("work-" + n)).toList();

  private LocalKafka kafka;
  private Replica one;
  private Replica two;

  private record Replica(ConfigurableApplicationContext context) {
    <T> T part(Class<T> type) {
      return context.getBean(type);
    }

    Api api() {
      String port = context.getEnvironment().getProperty("server.port");
      return new Api(path -> "http://127.0.0.1:" + port, TOKEN);
    }

    long owned() {
      return RUNS.stream().filter(part(Ownership.class)::owns).count();
    }
  }

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    kafka = new LocalKafka(folder, 0, 0);
    kafka.setUp(List.of("local"), 4);
    one = gateway(folder, "one");
    two = gateway(folder, "two");
  }

  @AfterAll
  void stop() throws IOException {
    one.context().close();
    two.context().close();
    kafka.close();
  }

  @Test
  @Order(0)
  void aTokenMadeAtOneReplicaWorksAtTheOtherUntilItIsRevoked() {
    JsonNode made =
        one.api().post("/v1/tokens", Map.of("name", "ann", "roles", "auditor")).expect(201).json();
    Api ann = two.api().withToken(made.get("token").asString());
    ann.get("/v1/whoami").expect(200);

    one.api().send("DELETE", "/v1/tokens?name=ann", "").expect(200);

    assertThat(ann.get("/v1/whoami").problem(401)).contains("revoked");
  }

  @Test
  @Order(0)
  void aSandboxsTokenAndHostsAreTheSameAtBothReplicas() throws Exception {
    Tokens here = one.part(Credentials.class).tokens();
    Token key = here.find(CredentialKind.token, TOKEN).orElseThrow();
    Caller agent = TokenOrder.agentOf(new RunId("elsewhere"));
    String secret = here.derive(CredentialKind.sandbox, agent, Optional.empty(), key).secret();
    String port = two.context().getEnvironment().getProperty("server.port");
    HttpRequest health =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/health"))
            .header("X-Access-Token", secret)
            .header("E2b-Sandbox-Id", "another")
            .build();

    assertThat(HttpClient.newHttpClient().send(health, HttpResponse.BodyHandlers.ofString()).body())
        .contains("agent.elsewhere may not do this");
    assertThat(two.part(Credentials.class).tokens().secretFor("a"))
        .isEqualTo(here.secretFor("a"))
        .isNotEqualTo(here.secretFor("b"));
  }

  @Test
  @Order(1)
  void eachRunsWorkIsDoneByItsOwnerAlone() throws Exception {
    awaitDealt();
    assertThat(one.part(Ownership.class).leads()).isNotEqualTo(two.part(Ownership.class).leads());
    Queue<RunId> byOne = new ConcurrentLinkedQueue<>();
    Queue<RunId> byTwo = new ConcurrentLinkedQueue<>();
    try (Reconciler<String> first = canceller(one, byOne);
        Reconciler<String> second = canceller(two, byTwo)) {
      first.start();
      second.start();
      RUNS.forEach(id -> one.api().submit(Tasks.of("id", id.value(), "agent", "external")));
      RUNS.forEach(id -> two.api().await(id.value(), "cancelled"));
    }
    assertThat(byOne).isNotEmpty().allMatch(one.part(Ownership.class)::owns);
    assertThat(byTwo).isNotEmpty().allMatch(two.part(Ownership.class)::owns);
    assertThat(byOne.size() + byTwo.size()).isEqualTo(RUNS.size());
  }

  @Test
  @Order(2)
  void aReplicaThatIsBehindAnswersOnlyOnceItKnowsWhatAnotherAcknowledged() throws Exception {
    Semaphore go = new Semaphore(0);
    two.part(Runs.class)
        .watch(
            (event, outcome) -> {
              if (event.getRun().equals("holds-up")) {
                go.acquireUninterruptibly();
              }
            });
    one.api().submit(Tasks.of("id", "holds-up", "agent", "external"));
    one.api().cancel("holds-up");

    CompletableFuture<String> state =
        CompletableFuture.supplyAsync(() -> two.api().run("holds-up").get("state").asString());
    try {
      assertThatThrownBy(() -> two.part(Freshness.class).catchUp(Duration.ofMillis(200)))
          .hasMessageContaining("cannot catch up with Kafka");
      assertThat(two.part(StreamBus.class).lags())
          .contains(new StreamBus.Lag(Topics.RUNS, "follower", 2));
      assertThat(state).isNotDone();
    } finally {
      go.release(100);
    }
    assertThat(state.get()).isEqualTo("cancelled");
  }

  @Test
  @Order(3)
  void theRunsOfAReplicaThatDiesGoToTheOthers() {
    Map<String, Object> settings = new HashMap<>(one.part(ClientProperties.class).values());
    settings.put("group.id", "cordon-gateway-owners");
    settings.put("group.protocol", "classic");
    settings.put("enable.auto.commit", false);
    settings.put("session.timeout.ms", 1500);
    settings.put("heartbeat.interval.ms", 100);
    settings.put("partition.assignment.strategy", CooperativeStickyAssignor.class.getName());
    KafkaConsumer<byte[], byte[]> third =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    third.subscribe(List.of(Topics.RUNS));
    Wait.until(
        "a third has its share",
        () -> {
          third.poll(Duration.ofMillis(50));
          return !third.assignment().isEmpty();
        });
    assertThat(one.owned() + two.owned()).isLessThan(RUNS.size());

    third.close(
        CloseOptions.groupMembershipOperation(
            CloseOptions.GroupMembershipOperation.REMAIN_IN_GROUP));

    awaitDealt();
  }

  /** The time-out is far longer than a test waits. */
  @Test
  @Order(4)
  void aReplicaThatStopsHandsOverAtOnce() {
    one.context().close();

    Wait.until("the other owns all", () -> two.owned() == RUNS.size());
    assertThat(two.part(Ownership.class).leads()).isTrue();
  }

  private void awaitDealt() {
    Wait.until(
        "both have runs, and each run an owner",
        () -> one.owned() > 0 && two.owned() > 0 && one.owned() + two.owned() == RUNS.size());
  }

  private static Reconciler<String> canceller(Replica replica, Queue<RunId> done) {
    return replica
        .part(Duties.class)
        .ofService(
            "gateway",
            new Duty<>() {
              @Override
              public List<String> owed(Run run, Instant now) {
                return run.hasEnded() ? List.of() : List.of("cancel");
              }

              @Override
              public void perform(Run run, String work, Proposer log)
                  throws IOException, InterruptedException {
                done.add(run.id());
                log.propose(run, new RunCancelled());
              }
            });
  }

  private Replica gateway(Path folder, String name) throws IOException {
    String[] settings = {
      "--cordon.home=" + folder.resolve(name),
      "--cordon.process=" + name,
      "--cordon.kafka=" + kafka.brokers(),
      "--cordon.schema-registry=" + kafka.registry(),
      "--cordon.kafka-config=" + kafka.configFor("cordon-gateway"),
      "--cordon.admin-token=" + TOKEN,
      "--cordon.failover=4m",
      "--cordon.log-format=text",
      "--logging.level.dev.cordon=WARN"
    };
    return new Replica(Services.start("gateway", settings, GatewayService.class));
  }
}
