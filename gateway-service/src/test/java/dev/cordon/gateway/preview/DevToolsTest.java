package dev.cordon.gateway.preview;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import org.junit.jupiter.api.Test;

class DevToolsTest {
  private final DevTools team = new DevTools("https://s.previews.test", "");

  @Test
  void aTargetNamesTheHostThatWasAskedForAndNoThirdParty() {
    String list =
        """
        [{"url": "ws://localhost:9223/kept", "devtoolsFrontendUrl": "https://front.test/?ws=localhost:9223",
          "webSocketDebuggerUrl": "ws://localhost:9223/devtools/page/A1"}]""";
    assertThat(new String(team.outward(list.getBytes(UTF_8)).orElseThrow(), UTF_8))
        .isEqualTo(
            "[{\"url\":\"ws://localhost:9223/kept\",\"webSocketDebuggerUrl\":\"wss://s.previews.test/devtools/page/A1\"}]");
  }

  @Test
  void aPageOnThePortArrivesAsPlainTextWithNoneOfItsHeaders() {
    EmbeddedChannel channel = new EmbeddedChannel(new DevToolsSide(team));
    FullHttpResponse page =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1, HttpResponseStatus.OK, Unpooled.copiedBuffer("<script>", UTF_8));
    page.headers().set("Content-Type", "text/html").set("Set-Cookie", "a=b");
    channel.writeInbound(page);

    HttpResponse head = channel.readInbound();
    assertThat(head.headers().get("Content-Type")).startsWith("text/plain");
    assertThat(head.headers().names())
        .contains("X-Content-Type-Options")
        .doesNotContain("Set-Cookie");
    channel.finishAndReleaseAll();
  }
}
