package dev.cordon.gateway.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.http.Problem;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** What both sides of an exchange do with their connections. */
@SuppressWarnings("FutureReturnValueIgnored") // Closing is all that a failure could lead to.
final class Wire {
  private static final int MAX_LINE_BYTES = 16 * 1024;
  private static final int MAX_HEADER_BYTES = 64 * 1024;
  private static final int LINGER_SECONDS = 60;

  private Wire() {}

  static HttpDecoderConfig limits() {
    return new HttpDecoderConfig()
        .setMaxInitialLineLength(MAX_LINE_BYTES)
        .setMaxHeaderSize(MAX_HEADER_BYTES)
        .setMaxChunkSize(64 * 1024);
  }

  static boolean isUnreadable(Object message) {
    return message instanceof HttpObject http && http.decoderResult().isFailure();
  }

  /** Sends a message on. Trailers are left out, since they are headers that nothing has checked. */
  static void pass(Object message, Channel to) {
    to.writeAndFlush(
        message instanceof LastHttpContent last
            ? new DefaultLastHttpContent(last.content())
            : message);
  }

  /** Closes a connection once all that was sent has left, or when its peer takes too long. */
  static void finish(Channel channel) {
    if (channel.isActive()) {
      Future<?> deadline =
          channel.eventLoop().schedule(() -> channel.close(), LINGER_SECONDS, TimeUnit.SECONDS);
      channel.closeFuture().addListener(closed -> deadline.cancel(false));
      channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
    }
  }

  /** A refusal as plain text, which may quote the sandbox. A browser reloads one that may pass. */
  static FullHttpResponse pageOf(Problem problem) {
    FullHttpResponse page =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1,
            HttpResponseStatus.valueOf(problem.status()),
            Unpooled.copiedBuffer(problem.detail() + "\n", UTF_8));
    page.headers()
        .set("Content-Type", "text/plain; charset=utf-8")
        .set("X-Content-Type-Options", "nosniff")
        .set("Cache-Control", "no-store")
        .set("Connection", "close")
        .setInt("Content-Length", page.content().readableBytes());
    if (problem.status() == 503) {
      page.headers().set("Retry-After", "2").set("Refresh", "2");
    }
    problem.retryAfter().ifPresent(wait -> page.headers().set("Retry-After", wait));
    return page;
  }
}
