package dev.cordon.platform.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SilenceLimitTest {
  @Test
  @Timeout(60)
  void halfAnAnswerIsAnErrorAndNotAWaitWithoutEnd() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      URI uri = URI.create("http://127.0.0.1:" + server.getLocalPort());
      Future<HttpResponse<InputStream>> answer =
          HttpClient.newBuilder()
              .proxy(HttpClient.Builder.NO_PROXY)
              .build()
              .sendAsync(
                  HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofInputStream());
      try (Socket peer = server.accept()) {
        peer.getOutputStream()
            .write("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf".getBytes(UTF_8));
        InputStream body = answer.get().body();

        assertThat(new SilenceLimit(body, Duration.ofMinutes(1)).readNBytes(4))
            .asString(UTF_8)
            .isEqualTo("half");
        assertThatThrownBy(new SilenceLimit(body, Duration.ofMillis(10))::readAllBytes)
            .hasMessage("the answer stopped for 10ms");
      }
    }
  }
}
