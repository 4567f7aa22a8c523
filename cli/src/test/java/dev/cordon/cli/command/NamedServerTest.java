package dev.cordon.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cordon.cli.Cordon;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commands against a server that gives set answers. */
class NamedServerTest {
  @TempDir Path home;
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private HttpServer server;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void aCheckMeetsTheStoredPolicyInPlaceOfTheBuiltInOne() {
    Json stored = Json.object().with("expanded", "commands: {deny: ls}");
    server.createContext("/v1/policies/default", exchange -> answer(exchange, 200, stored));

    assertThat(cordon("policy", "check", "--json", "--", "ls")).isZero();

    assertThat(Json.parse(out.toByteArray()).text("decision")).isEqualTo("deny");
  }

  @Test
  void aMessageForTheAgentIsNotSentAgainWhenItsAnswerIsLost() {
    AtomicInteger sent = new AtomicInteger();
    server.createContext("/v1/runs/r", exchange -> answer(exchange, 200, Json.object()));
    server.createContext(
        "/v1/runs/r/continue",
        exchange -> answer(exchange, sent.incrementAndGet() == 1 ? 504 : 409, Json.object()));

    assertThat(cordon("continue", "r", "Go on.")).isEqualTo(1);

    assertThat(sent).hasValue(1);
  }

  private static void answer(HttpExchange exchange, int status, Json body) throws IOException {
    exchange.getRequestBody().readAllBytes();
    byte[] bytes = body.toString().getBytes(UTF_8);
    exchange.sendResponseHeaders(status, bytes.length);
    try (OutputStream sent = exchange.getResponseBody()) {
      sent.write(bytes);
    }
  }

  private int cordon(String... arguments) {
    String url = "http://127.0.0.1:" + server.getAddress().getPort();
    Screen err = new Screen(OutputStream.nullOutputStream(), false, false);
    return Cordon.run(
        List.of(arguments),
        Map.of("CORDON_HOME", home.toString(), "CORDON_URL", url, "CORDON_TOKEN", "token"),
        new Terminal(InputStream.nullInputStream(), false, new Screen(out, false, false), err));
  }
}
