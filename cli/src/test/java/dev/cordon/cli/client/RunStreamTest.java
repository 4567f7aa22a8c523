package dev.cordon.cli.client;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** A real server cannot be made to break at a chosen byte, so this one plays a script. */
class RunStreamTest {
  @Test
  void aBreakInTheMiddleOfALineLosesNothingAndRepeatsNothing() throws IOException {
    Iterator<String> answers =
        List.of(
                """
                {"type":"CommandStarted","seq":1}

                {"type":"OutputChunk","command":"a","sequence":0}
                {"type":"OutputChu""",
                """
                {"type":"OutputChunk","command":"a","sequence":0}
                {"type":"OutputChunk","command":"a","sequence":1}
                {"type":"RunClosed","seq":2}
                """)
            .iterator();
    List<String> queries = new CopyOnWriteArrayList<>();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          queries.add(exchange.getRequestURI().getQuery());
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(answers.next().getBytes(StandardCharsets.UTF_8));
          exchange.close();
        });
    server.start();
    List<String> seen = new ArrayList<>();
    try {
      Endpoint endpoint =
          new Endpoint("http://127.0.0.1:" + server.getAddress().getPort(), "token");
      new RunStream(new Api(() -> endpoint), "demo", 0)
          .follow(line -> seen.add(line.text("type") + line.text("sequence")));
    } finally {
      server.stop(0);
    }

    assertThat(seen)
        .containsExactly(
            "CommandStarted",
            "OutputChunk0",
            RunStream.LOST,
            RunStream.RESTORED,
            "OutputChunk1",
            "RunClosed");
    assertThat(queries).containsExactly("after=0&follow=true", "after=1&follow=true");
  }
}
