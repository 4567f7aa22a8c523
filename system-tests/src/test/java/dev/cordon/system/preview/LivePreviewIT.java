package dev.cordon.system.preview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.value.Digest;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Visitor;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Previews of the sandbox in which an agent works. */
@ExtendWith(SharedServer.class)
class LivePreviewIT {
  private static final String[] WEB_SOCKET = {
    "Connection: Upgrade",
    "Upgrade: websocket",
    "Sec-WebSocket-Version: 13",
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="
  };

  @TempDir static Path folder;
  private static Server server;
  private static Api api;
  private static String run;
  private Visitor visitor;

  @BeforeAll
  static void serve(Server shared) throws IOException {
    server = shared;
    api = shared.api();
    run =
        api.submit(
            Tasks.of(
                "repo", Visitor.site(folder), "agent", "external", "policy", Visitor.policy()));
    api.post(
            "/v1/runs/" + run + "/commands",
            Map.of("id", "web", "command", Visitor.SERVE, "background", true))
        .expect(202);
  }

  @BeforeEach
  void open() {
    visitor = Visitor.open(api, run);
    assertThat(visitor.await("/")).startsWith("HTTP/1.1 200");
  }

  @AfterEach
  void close() {
    api.send("DELETE", "/v1/runs/" + run + "/previews/" + visitor.id(), "").expect(200);
  }

  @AfterAll
  static void cleanUpClosesWhatIsOpen() throws IOException {
    Visitor last = Visitor.open(api, run);
    api.cancel(run);
    api.awaitClosed(run, "cancelled");

    assertThat(last.get("/")).startsWith("HTTP/1.1 404");
    assertThat(api.eventTypes(run))
        .containsSubsequence("RunCancelled", "PreviewClosed", "WorkspaceRemoved");
  }

  @Test
  void curlReachesTheUrlAndAnUploadArrivesWhole() throws IOException {
    String upload = "0123456789".repeat(400_000);
    Path file = Files.writeString(folder.resolve(".git/upload"), upload);
    Path echo = folder.resolve(".git/echo");

    Programs.run(
        folder,
        "curl",
        "-sSf",
        "--noproxy",
        "*",
        "-H",
        "Expect:",
        "--data-binary",
        "@" + file,
        "-o",
        echo.toString(),
        visitor.url().toString());

    assertThat(echo).hasSameBinaryContentAs(file);
    assertThat(visitor.get("/moved")).contains("Location: " + visitor.url() + "new");
    assertThat(visitor.get("/mute")).startsWith("HTTP/1.1 502");
  }

  @Test
  void neitherTheSandboxNorTheLogLearnsASecret() throws IOException {
    String token = Files.readString(server.home().resolve("token")).strip();

    String seen =
        visitor.get(
            "/v1/runs?a[]=%2F|",
            "Authorization: Bearer " + token,
            "Cookie: cordon_session=ours; app=theirs",
            "Referer: " + visitor.url() + "page");

    assertThat(seen)
        .contains(
            "GET /v1/runs?a[]=%2F| HTTP/1.1", "Cookie: app=theirs", "http://localhost:3000/page")
        .doesNotContain("cordon_", visitor.secret());
    assertThat(
            api.get("/v1/runs/" + run + "/stream?follow=false").text()
                + api.get("/v1/runs/" + run + "/previews").text())
        .contains(Digest.of(visitor.secret()).toString())
        .doesNotContain(visitor.secret());
  }

  @Test
  void onlyTheAllowedPortOpensAndOnlyToItsSecret() throws IOException {
    Visitor guess =
        new Visitor(
            URI.create(visitor.url().toString().replace(visitor.secret(), "0".repeat(32))), "");

    assertThat(guess.get("/")).startsWith("HTTP/1.1 404");
    assertThat(visitor.get("http://localhost:3001/")).startsWith("HTTP/1.1 400");
    assertThat(visitor.get("/", "Service-Worker: script")).startsWith("HTTP/1.1 403");
    assertThat(api.post("/v1/runs/" + run + "/previews", Map.of("port", 3001)).problem(403))
        .contains("preview_ports is [3000]");
    api.get("/node/v1/runs/" + run + "/previews/" + visitor.id() + "/tunnel").problem(401);
  }

  @Test
  void aWebSocketCarriesBytesBothWaysUntilThePreviewCloses() throws IOException {
    try (Socket socket = visitor.send("GET /live", WEB_SOCKET)) {
      InputStream in = socket.getInputStream();
      assertThat(headOf(in)).startsWith("HTTP/1.1 101").contains("Sec-WebSocket-Accept");
      assertThat(in.readNBytes(4)).containsExactly(0x81, 2, 'h', 'i');
      byte[] frame = {(byte) 0x81, (byte) 0x81, 0, 0, 0, 0, 'x'};
      socket.getOutputStream().write(frame);
      assertThat(in.readNBytes(frame.length)).isEqualTo(frame);

      close();

      assertThat(in.read()).isEqualTo(-1);
      assertThat(visitor.get("/")).startsWith("HTTP/1.1 410").contains("admin closed it");
    }
  }

  /** The echo comes back only as it is read, so a sender that reads nothing must be stopped. */
  @Test
  void aReaderThatStallsStopsItsOwnSenderAndNoOther() throws IOException, InterruptedException {
    AtomicLong sent = new AtomicLong();
    try (Socket socket = visitor.send("GET /live", WEB_SOCKET)) {
      assertThat(headOf(socket.getInputStream())).startsWith("HTTP/1.1 101");
      Thread sender = new Thread(() -> flood(socket, sent));
      sender.start();
      AtomicLong before = new AtomicLong(-1);
      Wait.until(
          "the sender is stopped",
          () ->
              visitor.get("/").startsWith("HTTP/1.1 200")
                  && before.getAndSet(sent.get()) == sent.get());

      assertThat(sent.get()).isLessThan(128L << 20);
      socket.getInputStream().skipNBytes(sent.get() + (1 << 20));
    }
  }

  @Test
  void anEndlessAnswerStreamsAndAUrlExpires() throws IOException {
    try (Socket socket = visitor.send("GET /endless")) {
      assertThat(headOf(socket.getInputStream()))
          .containsIgnoringCase("Transfer-Encoding: chunked");
      socket.getInputStream().skipNBytes(1 << 20);
    }
    Visitor brief = Visitor.open(api, run, Map.of("port", Visitor.PORT, "ttl", "1s"));

    Wait.until("it is closed", () -> brief.get("/").contains("closed: it expired"));
  }

  private static void flood(Socket socket, AtomicLong sent) {
    try {
      byte[] bytes = new byte[1 << 16];
      while (sent.get() < 256L << 20) {
        socket.getOutputStream().write(bytes);
        sent.addAndGet(bytes.length);
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private static String headOf(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n") < 0) {
      int next = in.read();
      assertThat(next).as("the byte after %s", head).isNotNegative();
      head.append((char) next);
    }
    return head.toString();
  }
}
