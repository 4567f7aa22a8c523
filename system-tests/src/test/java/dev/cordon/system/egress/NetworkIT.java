package dev.cordon.system.egress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.RunOutput;
import dev.cordon.schemas.avro.TrafficChunk;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedServer.class)
class NetworkIT {
  private static final String CURL = "curl -sS --fail-with-body ";

  private final Server server;
  private final Api api;
  private final Site site =
      Site.secure("site.test").put("/a", "hello").put("/v1/a", "one").put("/@scope/name", "scoped");
  private final Site plain = Site.plain().put("/a", "plain");

  NetworkIT(Server server) throws IOException {
    this.server = server;
    api = server.api();
    Site.configure(server.home(), Map.of());
  }

  @AfterEach
  void stop() throws IOException {
    site.close();
    plain.close();
    Files.delete(server.home().resolve("config.yaml"));
  }

  @Test
  void toolsGoThroughATunnelAndEachConnectionIsOnTheRecord(@TempDir Path folder)
      throws IOException {
    Repo.withGreeting(folder).git("update-server-info");
    try (Stream<Path> files = Files.walk(folder.resolve(".git"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        site.put("/r/" + folder.resolve(".git").relativize(file), Files.readAllBytes(file));
      }
    }
    try (Driven run =
        Driven.allowing(
            server, site.rule("site.test", "purpose", "docs"), plain.rule("plain.test"))) {
      assertThat(
              api.exec(run.id(), Map.of("id", "first", "command", CURL + "https://site.test/a"))
                  .get("stdout")
                  .asString())
          .isEqualTo("hello");
      JsonNode record = run.records("connection", 1).get(0);
      assertThat(
              Stream.of("command", "host", "purpose", "allowed", "rule")
                  .map(key -> record.get(key).asString()))
          .containsExactly("first", "site.test", "docs", "true", "site.test");
      assertThat(record.get("path").isNull()).as("TLS stayed closed").isTrue();
      assertThat(record.get("received").asLong()).isGreaterThan(5);

      assertThat(run.ok("git clone -q https://site.test/r /tmp/r && cat /tmp/r/greeting.txt"))
          .isEqualTo("hello");
      assertThat(
              run.ok(
                      "node -e 'for (const u of process.argv.slice(1)) fetch(u).then(r => r.text()).then(console.log)' https://site.test/a http://plain.test/a")
                  .lines())
          .containsExactlyInAnyOrder("hello", "plain");
      assertThat(
              run.ok(
                  "node -e 'const s = require(\"http\").createServer((q, a) => a.end(\"own\")).listen(8080, async () => {"
                      + " console.log(await (await fetch(\"http://localhost:8080\")).text()); require(\"child_process\").exec(\"curl -s localhost:8080\", (e, o) => { console.log(o); process.exit(); }); })'"))
          .isEqualTo("own\nown");
      assertThat(api.events(run.id()))
          .as("one decision for each host")
          .filteredOn(event -> event.at("/body/subject/host").isString())
          .hasSize(2);
      run.ok(Tasks.EDIT);
      api.finish(run.id());
      assertThat(api.pending(run.id()).at("/details/hosts_reached").asString())
          .isEqualTo("plain.test\nsite.test");
      assertThat(run.event("TrafficRecorded").get("reached").toString())
          .isEqualTo("[\"plain.test\",\"site.test\"]");
      assertThat(run.event("EvidenceSealed").get("gaps")).isEmpty();
    }
  }

  @Test
  void requestsAreDecidedInsideTls() {
    try (Driven run =
        Driven.allowing(
            server,
            site.rule(
                "site.test",
                "methods",
                List.of("GET", "POST"),
                "paths",
                List.of("/v1/**", "/@scope/*")),
            site.rule("impostor.test", "inspect", true))) {
      assertThat(run.ok(CURL + "https://site.test/v1/a 'https://site.test/@scope%2fname?x=%2F'"))
          .isEqualTo("onescoped");
      assertThat(site.asked.get(1).uri()).isEqualTo("/@scope%2fname?x=%2F");
      run.ok("head -c 3000000 /dev/zero | " + CURL + "-X POST -T - https://site.test/v1/a");
      assertThat(site.asked.get(2).bodyBytes()).isEqualTo(3_000_000);
      assertThat(
              run.ok(
                  "python3 -c 'import ssl, urllib.request as u; c = ssl.create_default_context(); c.verify_flags |= ssl.VERIFY_X509_STRICT;"
                      + " print(u.urlopen(\"https://site.test/v1/a\", context=c).read().decode())'"))
          .isEqualTo("one");
      assertThat(run.fails(CURL + "-X PUT https://site.test/v1/a"))
          .contains("refuses PUT site.test/v1/a", "methods: [PUT]");
      assertThat(run.fails(CURL + "--path-as-is https://site.test/v1/../a")).contains("no . or ..");
      assertThat(run.fails(CURL + "-H 'Host: other.test' https://site.test/v1/a"))
          .contains("Host header");
      assertThat(run.fails(CURL + "https://impostor.test/a")).contains("impostor.test failed");
      assertThat(site.asked).hasSize(4);
    }
  }

  @Test
  void nothingGetsFurtherThanADirectRequestWould() {
    plain.on(
        "/away",
        exchange -> {
          exchange.getResponseHeaders().set("Location", "https://other.test/a");
          Site.answer(exchange, 302, new byte[0]);
        });
    try (Driven run = Driven.allowing(server, plain.rule("plain.test"), site.rule("site.test"))) {
      assertThat(run.fails(CURL + "-L http://plain.test/away"))
          .contains(
              "refuses a connection to other.test", "network.allow would allow it: other.test");
      assertThat(run.fails(CURL + "-p -H 'Host: other.test' http://plain.test/a"))
          .contains("Host header");
      assertThat(
              run.fails(CURL + "-k --connect-to other.test:443:site.test:443 https://other.test/a"))
          .contains("handshake names another host");
      assertThat(run.fails(CURL + "--noproxy '' http://" + plain.address() + "/a"))
          .contains("refuses a connection to 127.0.0.1");
      assertThat(run.fails(CURL + "--noproxy '*' http://plain.test/a"))
          .contains("Could not resolve");
      assertThat(run.fails(CURL + "--noproxy '*' http://" + plain.address() + "/a"))
          .contains("Failed to connect");
      assertThat(plain.asked).hasSize(1);
      assertThat(site.asked).isEmpty();
      assertThat(run.records("connection", 5))
          .filteredOn(record -> !record.get("allowed").asBoolean())
          .hasSize(4);
    }
  }

  @Test
  void anApprovalCoversItsHostAndARejectionSaysWhy() {
    try (Driven run =
        Driven.start(
            server,
            Optional.empty(),
            "network",
            Map.of(
                "require_approval", List.of(plain.rule("plain.test"), site.rule("site.test"))))) {
      api.begin(run.id(), "asks", CURL + "http://plain.test/a");
      JsonNode question = api.pending(run.id());
      assertThat(question.get("kind").asString()).isEqualTo("network");
      assertThat(question.get("summary").asString()).isEqualTo("connect to plain.test:80");
      assertThat(plain.asked).isEmpty();
      api.decide(question, "approve", "").expect(200);
      assertThat(api.awaitCommand(run.id(), "asks", "exited").get("stdout").asString())
          .isEqualTo("plain");
      assertThat(run.ok(CURL + "http://plain.test/a")).isEqualTo("plain");

      api.begin(run.id(), "rejected", CURL + "https://site.test/a");
      api.decide(api.pending(run.id()), "reject", "use the docs").expect(200);
      assertThat(api.awaitCommand(run.id(), "rejected", "exited").get("stderr").asString())
          .contains("site.test is rejected", "use the docs");
    }
  }

  @Test
  void noTimeOutRunsWhileAQuestionWaitsAndExecSaysHowToAnswer(@TempDir Path folder)
      throws Exception {
    try (Driven run =
        Driven.start(
            server,
            Optional.empty(),
            "network",
            Map.of("require_approval", List.of(plain.rule("plain.test"))))) {
      Path said = folder.resolve("said");
      String fetch = CURL + "http://plain.test/a";
      Process exec =
          new ProcessBuilder(Driven.cli(server, "exec", run.id(), "--timeout", "2s", "--", fetch))
              .redirectErrorStream(true)
              .redirectOutput(said.toFile())
              .start();
      try {
        JsonNode question = api.pending(run.id());
        api.post(
            "/v1/runs/" + run.id() + "/commands",
            Map.of(
                "id", "behind", "command", fetch + "; sleep 600", "timeout", "2s", "wait", false));
        assertThat(
                api.exec(run.id(), Map.of("command", "sleep 600", "timeout", "2500ms"))
                    .get("state")
                    .asString())
            .isEqualTo("timed_out");
        String hint = "approve " + question.get("id").asString();
        assertThat(
                Wait.until("the hint", () -> Files.readString(said), text -> text.contains(hint)))
            .contains("connect to plain.test:80");
        api.decide(question, "approve", "").expect(200);
        assertThat(exec.waitFor()).as("%s", Files.readString(said)).isZero();
        assertThat(api.awaitCommand(run.id(), "behind", "timed_out").get("stdout").asString())
            .isEqualTo("plain");
      } finally {
        exec.destroyForcibly();
      }
    }
  }

  @Test
  void aStreamIsPassedOnAsItComes() {
    CompletableFuture<Void> seen = new CompletableFuture<>();
    site.on(
            "/seen",
            exchange -> {
              seen.complete(null);
              Site.answer(exchange, 200, new byte[0]);
            })
        .on(
            "/events",
            exchange -> {
              exchange.sendResponseHeaders(200, 0);
              exchange.getResponseBody().write("first\n".getBytes(UTF_8));
              exchange.getResponseBody().flush();
              seen.join();
              exchange.getResponseBody().write("second\n".getBytes(UTF_8));
            });
    try (Driven run = Driven.allowing(server, site.rule("site.test", "inspect", true))) {
      assertThat(
              run.ok(
                  CURL
                      + "-N https://site.test/events | { read -r line; "
                      + CURL
                      + "https://site.test/seen; cat; }"))
          .isEqualTo("second");
    }
  }

  @Test
  void aWebSocketIsCarriedBothWays() throws Exception {
    try (ServerSocket echo = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Driven run =
            Driven.allowing(
                server,
                Map.of("host", "ws.test", "connect_to", "127.0.0.1:" + echo.getLocalPort()))) {
      api.begin(
          run.id(),
          "ws",
          "exec 3<>/dev/tcp/127.0.0.1/3128;"
              + " printf 'GET http://ws.test/ HTTP/1.1\\r\\nConnection: Upgrade\\r\\nUpgrade: websocket\\r\\n\\r\\n' >&3;"
              + " while read -r line <&3 && [ ${#line} -gt 1 ]; do :; done; echo ping >&3; cat <&3");
      echo.setSoTimeout(60_000);
      try (Socket socket = echo.accept()) {
        BufferedReader in =
            new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
        assertThat(in.lines().takeWhile(line -> !line.isEmpty()).toList())
            .contains("Upgrade: websocket", "Connection: Upgrade");
        socket
            .getOutputStream()
            .write(
                "HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\r\nfirst "
                    .getBytes(UTF_8));
        socket.getOutputStream().write(in.readLine().getBytes(UTF_8));
      }
      assertThat(api.awaitCommand(run.id(), "ws", "exited").get("stdout").asString())
          .isEqualTo("first ping");
    }
  }

  @Test
  void anApprovalOutlivesItsSandboxAndAForgedRecordIsAGap() {
    try (Driven run =
        Driven.start(
            server,
            Optional.empty(),
            "network",
            Map.of("require_approval", List.of(plain.rule("plain.test"))))) {
      api.begin(run.id(), "asks", CURL + "-o a http://plain.test/a");
      api.approveNext(run.id());
      api.awaitCommand(run.id(), "asks", "exited");
      RunOutput forged =
          new RunOutput(
              run.id(),
              Instant.now(),
              TrafficChunk.newBuilder().setSandbox(1).setSequence(99).build());
      server.kafka().send(Topics.OUTPUT, run.id(), server.kafka().framed(Topics.OUTPUT, forged));
      api.finish(run.id());
      JsonNode review = api.pending(run.id());
      assertThat(review.at("/details/evidence_gaps").asString()).isEqualTo("traffic:1");
      api.decide(review, "request_changes", "again").expect(200);
      api.await(run.id(), "running");
      assertThat(run.ok(CURL + "http://plain.test/a")).isEqualTo("plain");
    }
  }

  @Test
  void plainTcpGoesThroughItsOwnPort() {
    try (Driven run =
        Driven.allowing(server, plain.rule("db.test", "port", 5432, "listen", 15432))) {
      assertThat(run.ok(CURL + "http://localhost:15432/a")).isEqualTo("plain");
      assertThat(run.records("connection", 1).get(0).get("rule").asString())
          .isEqualTo("db.test:5432");
      assertThat(run.evidence(server, "traffic")).contains("\"host\":\"db.test\"");
      run.fails(CURL + "http://db.test:5432/a");
    }
  }

  @Test
  void aRunWithBroadAccessIsLabelledAndDeliversNoCode() {
    String id =
        api.submit(
            Tasks.of(
                "commands",
                Tasks.EDIT,
                "policy",
                Tasks.policy("network", Map.of("default", "allow"))));
    assertThat(api.await(id, "failed").at("/failure/message").asString())
        .contains("broad network access");
    id =
        api.submit(
            Tasks.of(
                "commands",
                Tasks.EDIT,
                "policy",
                Tasks.policy("network", Map.of("default", "allow", "deliver_code", true))));
    assertThat(api.pending(id).at("/details/findings").asString()).contains("broad network access");
    api.cancel(id);
  }

  @Test
  void aFirstPolicyWorksAsItStands(@TempDir Path folder) throws IOException {
    api.send(
        "PUT",
        "/v1/policies/first",
        Files.readAllBytes(Path.of("src/test/resources/first-policy.yaml")));
    Repo repo =
        Repo.withGreeting(folder)
            .commit("package.json", "{\"scripts\": {\"test\": \"echo done > result.txt\"}}");
    String id =
        api.submit(
            Tasks.of(
                "repo", repo, "policy", "first", "commands", List.of("git status", "npm test")));
    assertThat(api.await(id, "in_review").get("warnings").toString())
        .contains("cordon secret set PACKAGE_TOKEN");
    api.cancel(id);
  }
}
