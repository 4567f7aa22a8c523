package dev.cordon.executor.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.document.Sizes;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/**
 * The executor's end of one relay in the sandbox. The guest's {@code relay.h} gives the protocol.
 */
final class RelayLine {
  private static final int SEND_INPUT = 0;
  private static final int OUTPUT = 1;
  private static final int ERRORS = 2;
  private static final int EXIT = 3;
  private static final int MAX_PIECE = 64 << 10;
  private static final int MAX_RECEIVED = 8 << 20;

  private final DataInputStream in;
  private final OutputStream out;
  private volatile boolean gone;
  private boolean exited;
  private int room = MAX_RECEIVED;

  RelayLine(InputStream in, OutputStream out) {
    this.in = new DataInputStream(in);
    this.out = out;
  }

  /** The last of the words that it was started with: for a shell, the text to run. */
  String lastWord() throws IOException {
    String words = new String(piece(), UTF_8);
    int end = Math.max(0, words.length() - 1);
    return words.substring(words.lastIndexOf('\0', end - 1) + 1, end);
  }

  String input() throws IOException {
    send(SEND_INPUT, 0, ByteBuffer.allocate(0));
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (byte[] piece = piece(); piece.length > 0; piece = piece()) {
      all.writeBytes(piece);
    }
    return all.toString(UTF_8);
  }

  /** From here on it has nothing to say, so anything from it means that it has died. */
  void watch() {
    dev.cordon.executor.channel.Threads.WORKERS.execute(
        () -> {
          try {
            in.read();
          } catch (IOException expected) {
            // It is gone either way.
          }
          gone = true;
        });
  }

  boolean isGone() {
    return gone;
  }

  void print(boolean errors, byte[] bytes) {
    for (int at = 0; at < bytes.length; at += MAX_PIECE) {
      int length = Math.min(MAX_PIECE, bytes.length - at);
      send(errors ? ERRORS : OUTPUT, length, ByteBuffer.wrap(bytes, at, length));
    }
  }

  /** Makes it exit, after a line on its standard error. */
  void exit(int code, String message) {
    print(true, (message + "\n").getBytes(UTF_8));
    exit(code);
  }

  synchronized void exit(int code) {
    send(EXIT, code, ByteBuffer.allocate(0));
    exited = true;
  }

  private byte[] piece() throws IOException {
    int length = in.readInt();
    if (length < 0 || length > room) {
      throw new IOException("the call is larger than " + Sizes.format(MAX_RECEIVED));
    }
    room -= length;
    return in.readNBytes(length);
  }

  private synchronized void send(int type, int number, ByteBuffer bytes) {
    try {
      if (!exited) {
        out.write(
            ByteBuffer.allocate(5 + bytes.remaining())
                .put((byte) type)
                .putInt(number)
                .put(bytes)
                .array());
        out.flush();
      }
    } catch (IOException e) {
      gone = true;
    }
  }
}
