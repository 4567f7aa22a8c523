package dev.cordon.executor.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.ChannelHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.codec.http.LastHttpContent;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Reads HTTP messages from a stream. It takes no byte past a head until the body is asked for. */
public final class HttpReader implements AutoCloseable {
  private static final int PIECE = 1 << 16;

  private final InputStream in;
  private final EmbeddedChannel decoder;
  private boolean ended;
  private boolean inBody;

  private HttpReader(InputStream in, ChannelHandler codec) {
    this.in = in;
    decoder = new EmbeddedChannel(codec);
  }

  public static HttpReader ofRequests(InputStream in) {
    return new HttpReader(in, new HttpRequestDecoder(limits()));
  }

  /** {@code toHead} says whether the request being answered is one whose answer has no body. */
  public static HttpReader ofResponses(InputStream in, BooleanSupplier toHead) {
    return new HttpReader(
        in,
        new HttpResponseDecoder(limits()) {
          @Override
          protected boolean isContentAlwaysEmpty(HttpMessage message) {
            return toHead.getAsBoolean() || super.isContentAlwaysEmpty(message);
          }
        });
  }

  /** The next message's head; none at the end of the stream. */
  public Optional<HttpMessage> head() throws IOException {
    body().transferTo(OutputStream.nullOutputStream());
    HttpObject head = next(true);
    inBody = head != null;
    return Optional.ofNullable((HttpMessage) head);
  }

  /** Whether some of the last message's body is unread. */
  public boolean isInBody() {
    return inBody;
  }

  /** The last message's body. One that is cut short is an error, never an end. */
  public InputStream body() {
    return new Pieces(
        () -> {
          if (!inBody) {
            return Optional.empty();
          }
          if (!(next(false) instanceof HttpContent content)) {
            throw new EOFException("the connection closed in the middle of a message");
          }
          inBody = !(content instanceof LastHttpContent);
          byte[] bytes = ByteBufUtil.getBytes(content.content());
          content.release();
          return Optional.of(bytes);
        });
  }

  @Override
  public void close() {
    decoder.finishAndReleaseAll();
  }

  private @Nullable HttpObject next(boolean byLine) throws IOException {
    Object object;
    while ((object = decoder.readInbound()) == null && !ended) {
      ByteBuf bytes = PooledByteBufAllocator.DEFAULT.heapBuffer(byLine ? 256 : PIECE);
      try {
        ended = byLine ? !readLine(bytes) : bytes.writeBytes(in, PIECE) < 0;
        decoder.writeInbound(bytes.retain());
      } finally {
        bytes.release();
      }
      if (ended) {
        decoder.finish();
      }
    }
    if (object == null || (object instanceof HttpObject http && http.decoderResult().isSuccess())) {
      return (HttpObject) object;
    }
    io.netty.util.ReferenceCountUtil.release(object);
    throw new java.net.ProtocolException("the message is cut short, too large, or not HTTP/1.1");
  }

  private boolean readLine(ByteBuf into) throws IOException {
    for (int b = 0; b != '\n' && into.readableBytes() < PIECE; into.writeByte(b)) {
      if ((b = in.read()) < 0) {
        return false;
      }
    }
    return true;
  }

  private static HttpDecoderConfig limits() {
    return new HttpDecoderConfig()
        .setMaxInitialLineLength(1 << 14)
        .setMaxHeaderSize(PIECE)
        .setMaxChunkSize(PIECE);
  }
}
