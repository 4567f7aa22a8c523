package dev.cordon.system.operation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The limits of docs/operations.md that have no setting. */
@ExtendWith(SharedServer.class)
class SizesIT {
  private static final int MIB = 1 << 20;
  private static final String JSON = "Content-Type: application/json";
  private static final String ACCEPT = "Accept: application/json, text/event-stream";

  private final Api api;
  private final Wire wire;
  private final String token;

  SizesIT(Server server) throws IOException {
    api = server.api();
    wire = new Wire(server.url());
    token = "Authorization: Bearer " + Files.readString(server.home().resolve("token")).strip();
  }

  @AfterEach
  void hangUp() throws IOException {
    wire.close();
  }

  @Test
  void heads() throws IOException {
    assertThat(wire.ask("GET /healthz", "X-Long: " + "a".repeat(16_000)))
        .startsWith("HTTP/1.1 200");
    assertThat(wire.ask("GET /healthz", headers(98))).startsWith("HTTP/1.1 200");
    assertThat(
            new String[] {
              wire.ask("GET /healthz", "X-Long: " + "a".repeat(16_384)),
              wire.ask("GET /healthz?" + "a".repeat(16_384)),
              wire.ask("GET /healthz", headers(99))
            })
        .allSatisfy(
            answer ->
                assertThat(answer)
                    .startsWith("HTTP/1.1 400")
                    .contains("application/problem+json", "16384 bytes", "100 headers"));
  }

  @Test
  void documents() throws IOException {
    assertThat(api.post("/v1/runs", "#".repeat(MIB)).status()).isEqualTo(400);
    api.post("/v1/runs", "#".repeat(MIB + 1)).problem(413);
    Socket unmeasured = wire.begin("POST /v1/runs", token, "Transfer-Encoding: chunked");
    Wire.write(unmeasured, "100001\r\n" + "#".repeat(MIB + 1) + "\r\n");
    assertThat(Wire.answer(unmeasured)).startsWith("HTTP/1.1 413");
    assertThat(api.post("/v1/runs", nested(32)).problem(400)).doesNotContain("deep");
    assertThat(api.post("/v1/runs", nested(33)).problem(400)).contains("more than 32 deep");
  }

  @Test
  void commands() {
    String id = api.submit(Tasks.of("policy", "nobodys", "agent", "external"));
    assertThat(
            api.post("/v1/runs/" + id + "/commands", Map.of("command", "a".repeat(102_401)))
                .problem(400))
        .contains("102400 bytes");
  }

  @Test
  void mcpMessages() throws IOException {
    assertThat(wire.ask("POST /mcp", token, JSON, ACCEPT, "Content-Length: " + (8 * MIB + 1)))
        .startsWith("HTTP/1.1 413");
    assertThat(ping(490)).startsWith("HTTP/1.1 200");
    assertThat(ping(501)).startsWith("HTTP/1.1 400");
  }

  @Test
  void mcpCallsAtOnce() throws IOException {
    for (int i = 0; i < 256; i++) {
      wire.begin("POST /mcp", token, JSON, ACCEPT, "Content-Length: 9");
    }
    Wait.until("all are under way", () -> Scrape.of(api).of("cordon_http_open_requests") > 256);
    assertThat(Wait.until("one is refused", () -> ping(1), it -> it.startsWith("HTTP/1.1 503")))
        .contains("Retry-After: 1", "too many MCP calls");
    wire.close();
    Wait.until("there is room again", () -> ping(1).startsWith("HTTP/1.1 200"));
  }

  @Test
  void webhooks() throws IOException {
    assertThat(api.withToken("").post("/webhooks/none", "#".repeat(4 * MIB)).status())
        .isEqualTo(404);
    assertThat(wire.ask("POST /webhooks/none", "Content-Length: " + (4 * MIB + 1)))
        .startsWith("HTTP/1.1 413");
  }

  private String ping(int depth) throws IOException {
    String body =
        "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\",\"params\":{\"a\":%s}}"
            .formatted(nested(depth));
    Socket socket =
        wire.begin("POST /mcp", token, JSON, ACCEPT, "Content-Length: " + body.length());
    Wire.write(socket, body);
    return Wire.answer(socket);
  }

  private static String nested(int depth) {
    return "[".repeat(depth) + "]".repeat(depth);
  }

  /** {@link Wire} adds two more. */
  private static String[] headers(int count) {
    return IntStream.range(0, count).mapToObj(i -> "X-" + i + ": a").toArray(String[]::new);
  }
}
