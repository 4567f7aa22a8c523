package dev.cordon.executor.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequestEncoder;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.codec.http.LastHttpContent;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Writes HTTP messages to a stream. */
public final class HttpWriter {
  /** The headers that belong to one connection, and are not passed on. */
  private static final List<String> OWN =
      List.of(
          "connection",
          "keep-alive",
          "proxy-connection",
          "proxy-authorization",
          "proxy-authenticate",
          "te",
          "trailer",
          "expect",
          "alt-svc");

  private final OutputStream out;
  private final EmbeddedChannel encoder;
  private final byte[] buffer = new byte[1 << 16];

  private HttpWriter(OutputStream out, ChannelHandler codec) {
    this.out = new BufferedOutputStream(out, buffer.length + 64);
    encoder = new EmbeddedChannel(codec);
  }

  public static HttpWriter ofRequests(OutputStream out) {
    return new HttpWriter(out, new HttpRequestEncoder());
  }

  /** {@code toHead} says whether the request being answered is one whose answer has no body. */
  public static HttpWriter ofResponses(OutputStream out, BooleanSupplier toHead) {
    return new HttpWriter(
        out,
        new HttpResponseEncoder() {
          @Override
          protected boolean isContentAlwaysEmpty(HttpResponse response) {
            return toHead.getAsBoolean() || super.isContentAlwaysEmpty(response);
          }
        });
  }

  public static void dropConnectionHeaders(HttpHeaders headers) {
    OWN.forEach(headers::remove);
  }

  /** Sends the head at once, and each piece of the body as it comes. */
  public void write(HttpMessage head, InputStream body) throws IOException {
    send(head);
    for (int count; (count = body.read(buffer)) >= 0; ) {
      send(new DefaultHttpContent(Unpooled.wrappedBuffer(buffer, 0, count)));
    }
    send(LastHttpContent.EMPTY_LAST_CONTENT);
  }

  private void send(HttpObject part) throws IOException {
    encoder.writeOutbound(part);
    try {
      for (Object bytes : encoder.outboundMessages()) {
        ((ByteBuf) bytes).readBytes(out, ((ByteBuf) bytes).readableBytes());
      }
      out.flush();
    } finally {
      encoder.releaseOutbound();
    }
  }
}
