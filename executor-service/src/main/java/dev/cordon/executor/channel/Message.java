package dev.cordon.executor.channel;

import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A frame from the guest, read field by field. A field that is not all there is an error. */
public final class Message {
  private final FrameType type;
  private final int id;
  private final ByteBuffer payload;

  Message(FrameType type, int id, byte[] payload) {
    this.type = type;
    this.id = id;
    this.payload = ByteBuffer.wrap(payload);
  }

  public FrameType type() {
    return type;
  }

  public int id() {
    return id;
  }

  public int size() {
    return payload.capacity();
  }

  public boolean hasMore() {
    return payload.hasRemaining();
  }

  public int number() throws ProtocolException {
    if (payload.remaining() < 4) {
      throw malformed();
    }
    return payload.getInt();
  }

  public int number(int least, int most) throws ProtocolException {
    int value = number();
    if (value < least || value > most) {
      throw malformed();
    }
    return value;
  }

  /** Bytes that are not UTF-8 become replacement characters. */
  public String text() throws ProtocolException {
    byte[] bytes = new byte[number(0, payload.remaining() - 4)];
    payload.get(bytes);
    return new String(bytes, StandardCharsets.UTF_8);
  }

  /** Words that each end with a NUL, but for the last if it was cut short. */
  public List<String> words() throws ProtocolException {
    List<String> words = List.of(text().split("\0", -1));
    return words.get(words.size() - 1).isEmpty() ? words.subList(0, words.size() - 1) : words;
  }

  /** The whole payload, which is the caller's to keep. */
  @SuppressWarnings("ByteBufferBackingArray") // The buffer wraps exactly this array.
  public byte[] bytes() {
    return payload.array();
  }

  public ProtocolException unexpected() {
    return new ProtocolException("a frame of type " + type + " out of turn");
  }

  public ProtocolException malformed() {
    return new ProtocolException("a malformed " + type + " frame");
  }
}
