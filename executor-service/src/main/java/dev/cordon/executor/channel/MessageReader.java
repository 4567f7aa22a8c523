package dev.cordon.executor.channel;

import java.net.ProtocolException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Cuts a guest's bytes into messages, however they arrive. It holds at most one of them. */
final class MessageReader {
  static final int MAX_PAYLOAD = 256 << 10;

  interface Sink {
    void accept(Message message) throws ProtocolException;
  }

  private final ByteBuffer header = ByteBuffer.allocate(Frame.HEADER);
  private byte @Nullable [] payload;
  private int filled;

  void feed(ByteBuffer bytes, Sink sink) throws ProtocolException {
    while (true) {
      while (header.hasRemaining() && bytes.hasRemaining()) {
        header.put(bytes.get());
      }
      if (header.hasRemaining()) {
        return;
      }
      if (payload == null) {
        int size = header.getInt(0);
        if (size < 0 || size > MAX_PAYLOAD) {
          throw new ProtocolException("a frame that is too large");
        }
        payload = new byte[size];
        filled = 0;
      }
      int count = Math.min(bytes.remaining(), payload.length - filled);
      bytes.get(payload, filled, count);
      filled += count;
      if (filled < payload.length) {
        return;
      }
      Message message = new Message(FrameType.of(header.get(4)), header.getInt(5), payload);
      payload = null;
      header.clear();
      sink.accept(message);
    }
  }
}
