package dev.cordon.gateway.preview;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.io.ByteArrayOutputStream;
import java.util.Optional;

/**
 * Lets a WebSocket through from the DevTools port, and makes any other answer anew, as JSON or
 * plain text. Any command can take that port, and it must not get a page onto an origin that runs
 * share.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Closing is all that a failure could lead to.
final class DevToolsSide extends ChannelInboundHandlerAdapter {
  /** Room for {@code /json/protocol}. */
  private static final int MAX_BYTES = 4 << 20;

  private final DevTools devTools;
  private final ByteArrayOutputStream body = new ByteArrayOutputStream();
  private HttpResponseStatus status = HttpResponseStatus.BAD_GATEWAY;

  DevToolsSide(DevTools devTools) {
    this.devTools = devTools;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (message instanceof HttpResponse response
        && response.status().equals(HttpResponseStatus.SWITCHING_PROTOCOLS)) {
      response.headers().remove("Set-Cookie");
      context.fireChannelRead(message).pipeline().remove(this);
      return;
    }
    if (message instanceof HttpResponse response) {
      status = response.status();
    }
    if (message instanceof HttpContent content) {
      body.writeBytes(ByteBufUtil.getBytes(content.content()));
    }
    boolean unreadable = Wire.isUnreadable(message) || body.size() > MAX_BYTES;
    ReferenceCountUtil.release(message);
    if (unreadable) {
      context.close();
    } else if (message instanceof LastHttpContent) {
      answer(context);
    }
  }

  private void answer(ChannelHandlerContext context) {
    Optional<byte[]> json = devTools.outward(body.toByteArray());
    byte[] bytes = json.orElseGet(body::toByteArray);
    HttpResponse head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, status);
    head.headers()
        .set("Content-Type", json.isPresent() ? "application/json" : "text/plain; charset=utf-8")
        .set("X-Content-Type-Options", "nosniff")
        .set("Cache-Control", "no-store")
        .setInt("Content-Length", bytes.length);
    context
        .fireChannelRead(head)
        .fireChannelRead(new DefaultLastHttpContent(Unpooled.wrappedBuffer(bytes)));
  }
}
