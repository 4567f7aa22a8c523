package dev.cordon.review.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RestTest {
  private record Answer(int status, String body, String headers) {}

  private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
  private final List<String> asked = new CopyOnWriteArrayList<>();
  private final HttpServer http =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final String root = "http://127.0.0.1:" + http.getAddress().getPort();
  private Instant now = Instant.ofEpochSecond(1000);
  private final Rest api = new Rest(new Endpoint(Optional.empty(), () -> now), root, Map::of);

  RestTest() throws IOException {
    http.createContext(
        "/",
        exchange -> {
          try (exchange) {
            asked.add(exchange.getRequestURI().toString());
            Answer answer = answers.remove();
            for (String header : answer.headers().split(" & ", -1)) {
              String[] halves = header.split(": ", 2);
              exchange.getResponseHeaders().add(halves[0], halves[1]);
            }
            exchange.sendResponseHeaders(answer.status(), 0);
            exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
          }
        });
    http.start();
  }

  @AfterEach
  void stop() {
    http.stop(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          403 | {}                       | x-ratelimit-remaining: 0 & x-ratelimit-reset: 1500 | 1500
          403 | a secondary rate limit   | x-ratelimit-remaining: 9 & x-ratelimit-reset: 1500 | 1060
          429 | Retry later              | Retry-After: 7                                     | 1007
          429 | Retry later              | RateLimit-Reset: 1020                              | 1020
          503 | {}                       | Retry-After: Thu, 01 Jan 1970 00:20:00 GMT         | 1200
          429 | {}                       | Retry-After: 999999999                             | 4900
          """)
  void nothingIsSentUntilARateLimitIsOver(int status, String body, String headers, long until)
      throws Exception {
    answers.addAll(List.of(new Answer(status, body, headers), new Answer(200, "{}", "A: b")));
    assertThatThrownBy(() -> api.get("/a")).isInstanceOf(Throttled.class);
    now = Instant.ofEpochSecond(until - 1);
    assertThatThrownBy(() -> api.get("/b")).isInstanceOf(Throttled.class);
    now = Instant.ofEpochSecond(until);
    api.get("/c");
    assertThat(asked).containsExactly("/a", "/c");
  }

  @Test
  void neitherALinkNorARedirectLeadsElsewhere() throws Exception {
    answers.add(new Answer(200, "[1]", "Link: <" + root + "/other?page=2>; rel=\"next\""));
    answers.add(new Answer(200, "[2]", "Link: <" + root + "/other?page=1>; rel=\"prev\""));
    answers.add(new Answer(301, "", "Location: " + root + "/other"));
    assertThat(api.list("/a", "")).hasSize(2);
    assertThatThrownBy(() -> api.get("/b"))
        .isInstanceOf(Denied.class)
        .hasMessageContaining("moved");
    assertThat(asked).containsExactly("/a?per_page=100", "/a?page=2", "/b");
  }
}
