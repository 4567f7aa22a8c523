package dev.cordon.cli.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A server that answers its first request with 429. */
class ThrottledTest {
  private final List<Long> arrivals = new CopyOnWriteArrayList<>();
  private final List<String> notices = new CopyOnWriteArrayList<>();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  ThrottledTest() throws IOException {}

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void evenAWriteThatIsSentOnceWaitsAsToldAndGoesAgain() {
    api("1").sendOnce("PUT", "/input", new byte[] {'a'});
    assertThat(notices).singleElement().asString().contains("trying again", "429");
    assertThat(arrivals).hasSize(2);
    assertThat(arrivals.get(1) - arrivals.get(0)).isGreaterThanOrEqualTo(1_000_000_000L);
  }

  @Test
  void aWaitOfOverTwoMinutesIsReportedInstead() {
    assertThatThrownBy(() -> api("121").get("/v1/runs"))
        .isInstanceOfSatisfying(Problem.class, problem -> assertThat(problem.exitCode()).isOne());
    assertThat(arrivals).hasSize(1);
  }

  private Api api(String retryAfter) {
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.getRequestBody().readAllBytes();
            arrivals.add(System.nanoTime());
            exchange.getResponseHeaders().set("Retry-After", retryAfter);
            exchange.sendResponseHeaders(arrivals.size() == 1 ? 429 : 200, 2);
            exchange.getResponseBody().write(new byte[] {'{', '}'});
          }
        });
    server.start();
    return new Api(
        () -> new Endpoint("http://127.0.0.1:" + server.getAddress().getPort(), "token"),
        notices::add);
  }
}
