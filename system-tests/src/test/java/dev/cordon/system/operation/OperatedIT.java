package dev.cordon.system.operation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.schemas.Topics;
import dev.cordon.system.cluster.Port;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Visitor;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** One server with an operator's settings: low limits, a metrics port, and JSON logs. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OperatedIT {
  private static final int REQUESTS = 200;
  private static final int CONNECTIONS = 40;

  private static final String HOOK_SECRET = "thirty-two bytes that sign hooks";

  private static Server server;
  private static Api api;
  private static Api aside;
  private static String run;
  private static Visitor visitor;

  private final Wire wire = new Wire(server.url());

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    int metricsPort = Port.free();
    server =
        new Server(
            folder.resolve("home"),
            Map.ofEntries(
                Map.entry("CORDON_METRICS_PORT", "" + metricsPort),
                Map.entry("CORDON_LOG_FORMAT", "json"),
                Map.entry("CORDON_TRUSTED_PROXIES", "127.0.0.0/8"),
                Map.entry("CORDON_SHUTDOWN_GRACE", "1m"),
                Map.entry("CORDON_LIMITS_REQUESTS", "" + REQUESTS),
                Map.entry("CORDON_LIMITS_OPEN_REQUESTS", "5"),
                Map.entry("CORDON_LIMITS_ANONYMOUS", "4"),
                Map.entry("CORDON_LIMITS_OPEN_ANONYMOUS", "1"),
                Map.entry("CORDON_LIMITS_SIGN_INS", "2"),
                Map.entry("CORDON_LIMITS_WEBHOOKS", "3"),
                Map.entry("CORDON_LIMITS_CONNECTIONS", "" + CONNECTIONS),
                Map.entry("CORDON_LIMITS_IDLE_SECONDS", "2")));
    api = server.api();
    aside = new Api(path -> "http://127.0.0.1:" + metricsPort, "");
    run =
        api.submit(
            Tasks.of(
                "repo",
                Visitor.site(folder.resolve("repo")),
                "agent",
                "external",
                "policy",
                Visitor.policy()));
    api.exec(run, Visitor.SERVE + " &");
    visitor = Visitor.open(api, run);
    api.begin(run, "asks", "date");
    api.pending(run);
  }

  @AfterAll
  static void stop() {
    server.kill();
  }

  @AfterEach
  void hangUp() throws IOException {
    wire.close();
  }

  @Test
  void theMetricsPortNeedsNoTokenAndServesNothingElse() {
    assertThat(Scrape.of(aside).of("cordon_runs{state=\"running\"}")).isOne();
    aside.get("/healthz").expect(200);
    assertThat(aside.get("/v1/runs").problem(404)).contains("only /metrics");
    aside.get("/login").problem(404);
  }

  @Test
  void eachCallerHasARate() throws Exception {
    String busy = bearerOf("busy");
    assertThat(firstRefusal(REQUESTS, () -> wire.ask("GET /v1/whoami", busy)))
        .contains("Retry-After: 1\r\n", "200 requests a minute for one caller");
    assertThat(wire.ask("GET /v1/whoami", bearerOf("quiet"))).startsWith("HTTP/1.1 200");
  }

  @Test
  void eachCallerHoldsOnlySoManyRequestsOpen() throws IOException {
    String follower = bearerOf("follower");
    for (int i = 0; i < 5; i++) {
      assertThat(wire.begin("GET /v1/runs/" + run + "/stream", follower).getInputStream().read())
          .isEqualTo('H');
    }
    assertThat(wire.ask("GET /v1/whoami", follower))
        .startsWith("HTTP/1.1 429")
        .contains("5 requests at once for one caller");
    api.get("/v1/whoami").expect(200);
  }

  @Test
  void strangersAreCountedByTheAddressThatTheProxyHeardFrom() throws Exception {
    int[] lie = {0};
    assertThat(
            firstRefusal(
                4,
                () ->
                    wire.ask(
                        "GET /v1/runs",
                        "Authorization: Bearer wrong",
                        from("198.51.100." + lie[0]++ + ", 192.0.2.1"))))
        .containsPattern("Retry-After: [0-9]+\r\n")
        .contains("4 requests a minute without a valid token");
    assertThat(wire.ask("GET /v1/runs", from("192.0.2.2"))).startsWith("HTTP/1.1 401");
    assertThat(wire.ask("GET /v1/runs", from("192.0.2.1"), bearerOf("neighbour")))
        .startsWith("HTTP/1.1 200");
    assertThat(wire.ask("GET /healthz", from("192.0.2.1"))).startsWith("HTTP/1.1 200");
  }

  @Test
  void signInsAndWebhooksHaveRatesOfTheirOwn() throws Exception {
    assertThat(firstRefusal(2, () -> wire.ask("POST /login", from("192.0.2.3"))))
        .contains("Retry-After: ", "2 sign-in requests a minute");
    assertThat(firstRefusal(3, () -> wire.ask("POST /webhooks/none", from("192.0.2.3"))))
        .contains("Retry-After: ", "3 webhooks a minute");
  }

  @Test
  void aSignedWebhookIsReadOnlySoDeep() throws IOException {
    Files.writeString(server.home().resolve("hook.secret"), HOOK_SECRET);
    Files.writeString(
        server.home().resolve("config.yaml"),
        """
        trackers:
          jira: {kind: jira, url: "http://127.0.0.1:1", token_file: hook.secret, secret_file: hook.secret,
                 allow: {users: [ada]}, routes: [{label: agent, task: {repo: "http://127.0.0.1:1/shop.git", agent: external}}]}
        """);
    assertThat(deliver(499)).startsWith("HTTP/1.1 200");
    assertThat(deliver(500)).startsWith("HTTP/1.1 400");
  }

  /** The second request can overtake the first and take its seat, so each try is a new stranger. */
  @Test
  void aStrangerHoldsOnlySoManyRequestsOpen() {
    int[] tries = {0};
    Wait.until(
        "a second request is refused",
        () -> {
          String stranger = from("203.0.113." + tries[0]++ % 256);
          try (Socket first = wire.begin("POST /webhooks/none", stranger, "Content-Length: 99")) {
            Wire.write(first, " ");
            return wire.ask("GET /assets/icon.svg", stranger).contains("1 requests at once");
          }
        });
  }

  @Test
  void aTrickleIsCutOff() throws IOException {
    Socket trickle = wire.begin("POST /webhooks/none", from("192.0.2.4"), "Content-Length: 9999");
    Wait.until(
        "the trickle is answered",
        () -> {
          boolean answered = trickle.getInputStream().available() > 0;
          if (!answered) {
            Wire.write(trickle, " ");
          }
          return answered;
        });
    assertThat(Wire.answer(trickle))
        .startsWith("HTTP/1.1 408")
        .contains("did not arrive within 2 s");
  }

  @Test
  void silentConnectionsAreClosedAndMakeRoomForTheNext() throws IOException {
    List<Socket> silent = new ArrayList<>();
    for (int i = 0; i < CONNECTIONS; i++) {
      silent.add(wire.connect());
    }
    Socket oneTooMany = wire.begin("GET /healthz");
    aside.get("/healthz").expect(200);
    assertThat(Wire.answer(oneTooMany)).startsWith("HTTP/1.1 200");
    assertThat(silent).anySatisfy(socket -> assertThat(Wire.isClosedByServer(socket)).isTrue());
  }

  @Test
  void previewsHaveRatesAndSizes() throws Exception {
    visitor.await("/files/greeting.txt");
    assertThat(visitor.get("/" + "a".repeat(16_384))).startsWith("HTTP/1.1 400");
    try (Wire previews = new Wire(visitor.url().toString())) {
      assertThat(previews.ask("GET /", "X-Long: " + "a".repeat(65_536))).startsWith("HTTP/1.1 400");
      assertThat(firstRefusal(4, () -> previews.ask("GET /"))).contains("Retry-After: ");
    }
    assertThat(firstRefusal(REQUESTS / 2, () -> visitor.get("/files/greeting.txt")))
        .contains("Retry-After: 1", "200 requests a minute for one preview");
    try (Wire crowd = new Wire(visitor.url().toString())) {
      // A few past the limit, to take the places of earlier connections that are still closing.
      for (int i = 0; i < 1024 + 64; i++) {
        crowd.connect();
      }
      Wait.until("one more is turned away", () -> crowd.ask("GET /").isEmpty());
    }
  }

  /** No run's state moves on after this. */
  @Test
  @Order(Integer.MAX_VALUE - 1)
  void aReaderThatIsStuckShows() throws IOException {
    aside.get("/readyz").expect(200);
    server.kafka().send(Topics.RUNS, run, "not an event".getBytes(UTF_8));
    JsonNode report =
        Wait.until("it is not ready", () -> aside.get("/readyz"), it -> it.status() == 503).json();
    assertThat(report.at("/checks/readers").asString()).startsWith("stuck at cordon.runs-");
    assertThat(report.at("/checks/kafka").asString()).isEqualTo("ok");
    aside.get("/healthz").expect(200);
    Scrape figures = Scrape.of(aside);
    assertThat(figures.of("cordon_readers_stuck")).isPositive();
    assertThat(figures.of("cordon_ready{check=\"readers\"}")).isZero();
    assertThat(figures.of("cordon_reader_lag_records{reader=\"follower\",topic=\"cordon.runs\"}"))
        .isPositive();
    assertThat(log())
        .filteredOn(line -> line.get("message").asString().startsWith("Stopped at cordon.runs-"))
        .isNotEmpty()
        .allSatisfy(line -> assertThat(line.get("run").asString()).isEqualTo(run));
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void aStopHandsBackLongPollsFinishesRequestsAndLeavesACleanLog() throws IOException {
    String token = Files.readString(server.home().resolve("token")).strip();
    String admin = "Authorization: Bearer " + token;
    Socket stream = wire.begin("GET /v1/runs/" + run + "/stream", admin);
    Socket poll = wire.begin("GET /v1/runs/" + run + "/commands/asks?wait=true", admin);
    String task = "{name: late, roles: auditor}";
    Socket slow = wire.begin("POST /v1/tokens", admin, "Content-Length: " + task.length());
    Wait.until(
        "all three are under way",
        () ->
            Scrape.of(aside).of("cordon_http_open_requests") >= 3
                && stream.getInputStream().available() > 0);

    server.terminate();
    assertThat(Wire.answer(poll)).startsWith("HTTP/1.1 200").contains("\"state\":\"pending\"");
    assertThat(aside.get("/readyz").expect(503).text()).contains("stopping");
    assertThat(wire.ask("GET /v1/runs", admin)).startsWith("HTTP/1.1 503").contains("Retry-After");
    Wire.write(slow, task);
    assertThat(Wire.answer(slow)).startsWith("HTTP/1.1 201");
    assertThat(Wire.answer(stream)).doesNotContain("RunClosed").endsWith("\r\n0\r\n\r\n");

    assertThat(log())
        .allSatisfy(line -> assertThat(line.get("process").asString()).isEqualTo("standalone"))
        .allSatisfy(line -> assertThat(line.toString()).doesNotContain(token));
  }

  /** An object that holds lists within lists. */
  private String deliver(int lists) throws IOException {
    String body = "{\"a\":" + "[".repeat(lists) + "]".repeat(lists) + "}";
    String signature;
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(HOOK_SECRET.getBytes(UTF_8), "HmacSHA256"));
      signature = HexFormat.of().formatHex(mac.doFinal(body.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new AssertionError(e);
    }
    Socket socket =
        wire.begin(
            "POST /webhooks/jira",
            from("192.0.2.5"),
            "X-Hub-Signature: sha256=" + signature,
            "Content-Length: " + body.length());
    Wire.write(socket, body);
    return Wire.answer(socket);
  }

  /** The lines that are whole so far. */
  private static List<JsonNode> log() throws IOException {
    String text = Files.readString(server.home().resolve("logs/server.log"));
    return text.substring(0, text.lastIndexOf('\n')).lines().map(Json.MAPPER::readTree).toList();
  }

  /** The first 429, which must come after at least {@code allowed} other answers. */
  private static String firstRefusal(int allowed, Callable<String> request) throws Exception {
    for (int answered = 0; answered < 20 * allowed; answered++) {
      String answer = request.call();
      if (answer.startsWith("HTTP/1.1 429")) {
        assertThat(answered).isGreaterThanOrEqualTo(allowed);
        return answer;
      }
    }
    throw new AssertionError("nothing was refused");
  }

  private static String bearerOf(String name) {
    JsonNode made =
        api.post("/v1/tokens", Map.of("name", name, "roles", "auditor")).expect(201).json();
    return "Authorization: Bearer " + made.get("token").asString();
  }

  private static String from(String hops) {
    return "X-Forwarded-For: " + hops;
  }
}
