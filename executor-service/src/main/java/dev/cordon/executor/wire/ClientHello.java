package dev.cordon.executor.wire;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.ssl.AbstractSniHandler;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Looks at the start of a stream, and leaves it unread. */
public final class ClientHello {
  private static final int HANDSHAKE = 22;
  private static final int HEADER = 5;
  private static final int LARGEST = 1 << 16;

  private ClientHello() {}

  public static boolean begins(StreamSocket socket) throws IOException {
    byte[] first = socket.peek(1);
    return first.length == 1 && first[0] == HANDSHAKE;
  }

  /** The server that the client names, if it names one. */
  public static Optional<String> serverName(StreamSocket socket) throws IOException {
    CompletableFuture<Optional<String>> name = new CompletableFuture<>();
    EmbeddedChannel parser =
        new EmbeddedChannel(
            new AbstractSniHandler<Boolean>() {
              @Override
              protected Future<Boolean> lookup(
                  ChannelHandlerContext context, @Nullable String host) {
                name.complete(Optional.ofNullable(host));
                return context.executor().newSucceededFuture(true);
              }

              @Override
              protected void onLookupComplete(
                  ChannelHandlerContext context, @Nullable String host, Future<Boolean> done) {}
            });
    try {
      for (int at = 0, end; !name.isDone(); at = end) {
        byte[] bytes = socket.peek(at + HEADER);
        if (bytes.length < at + HEADER || bytes[at] != HANDSHAKE || at > LARGEST) {
          throw new SSLException("the TLS handshake is cut short or too large");
        }
        end = at + HEADER + Short.toUnsignedInt(ByteBuffer.wrap(bytes).getShort(at + 3));
        bytes = socket.peek(end);
        parser.writeInbound(Unpooled.wrappedBuffer(bytes, at, bytes.length - at));
      }
      return name.join();
    } catch (io.netty.handler.codec.DecoderException e) {
      throw new SSLException("the TLS handshake cannot be read", e);
    } finally {
      parser.finishAndReleaseAll();
    }
  }
}
