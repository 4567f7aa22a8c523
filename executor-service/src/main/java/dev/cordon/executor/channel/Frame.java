package dev.cordon.executor.channel;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collection;

/** A message being written. Numbers are big-endian; a text or a list starts with its length. */
public final class Frame {
  static final int HEADER = 9;
  private static final int MAX_PAYLOAD = 2 << 20;

  private ByteBuffer bytes = ByteBuffer.allocate(64);

  public Frame(FrameType type, int id) {
    bytes.putInt(0).put(type.code()).putInt(id);
  }

  public Frame number(int value) {
    room(4).putInt(value);
    return this;
  }

  public Frame large(long value) {
    room(8).putLong(value);
    return this;
  }

  /** Throws {@link IllegalArgumentException} for a text that a program could not be given. */
  public Frame text(String text) {
    if (text.indexOf('\0') >= 0) {
      throw new IllegalArgumentException(
          "a command, its folder and its variables cannot hold a NUL character");
    }
    byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
    return number(encoded.length).raw(encoded, 0, encoded.length);
  }

  public Frame texts(Collection<String> texts) {
    number(texts.size());
    texts.forEach(this::text);
    return this;
  }

  public Frame raw(byte[] source, int offset, int length) {
    room(length).put(source, offset, length);
    return this;
  }

  /** The whole frame, ready to send. */
  public ByteBuffer encoded() {
    return bytes.duplicate().putInt(0, bytes.position() - HEADER).flip();
  }

  private ByteBuffer room(int more) {
    if (more > MAX_PAYLOAD + HEADER - bytes.position()) {
      throw new IllegalArgumentException("a command and its variables must fit in 2 MB");
    }
    if (bytes.remaining() < more) {
      bytes = ByteBuffer.allocate(bytes.position() * 2 + more).put(bytes.flip());
    }
    return bytes;
  }
}
