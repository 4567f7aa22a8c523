package dev.cordon.executor.wire;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;

/** A pair of streams as a socket, so that TLS can be layered on it. Its input can be peeked at. */
@SuppressWarnings("UnsynchronizedOverridesSynchronized") // It has none of a socket's own state.
public final class StreamSocket extends Socket {
  private final BufferedInputStream in;
  private final OutputStream out;
  private final Closeable whole;
  private volatile boolean closed;

  /** Closing {@code out} must end only that direction. */
  public StreamSocket(InputStream in, OutputStream out, Closeable whole) {
    this.in = new BufferedInputStream(in, 1 << 15);
    this.out = out;
    this.whole = whole;
  }

  /** Gives a socket a buffer. */
  public static StreamSocket over(Socket socket) throws IOException {
    OutputStream raw = socket.getOutputStream();
    OutputStream half =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            raw.write(b);
          }

          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            raw.write(bytes, offset, length);
          }

          @Override
          public void close() throws IOException {
            socket.shutdownOutput();
          }
        };
    return new StreamSocket(socket.getInputStream(), half, socket);
  }

  /** The next bytes, which are left to be read; fewer at the end of the stream. */
  public byte[] peek(int count) throws IOException {
    in.mark(count);
    byte[] bytes = in.readNBytes(count);
    in.reset();
    return bytes;
  }

  @Override
  public InputStream getInputStream() {
    return in;
  }

  @Override
  public OutputStream getOutputStream() {
    return out;
  }

  @Override
  public void shutdownOutput() throws IOException {
    out.close();
  }

  @Override
  public void shutdownInput() {}

  @Override
  public boolean isConnected() {
    return true;
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public int getSoTimeout() {
    return 0;
  }

  @Override
  public void setSoTimeout(int timeout) {}

  @Override
  public int getSoLinger() {
    return -1;
  }

  @Override
  public void close() {
    closed = true;
    try {
      whole.close();
    } catch (IOException expected) {
      // The other end has gone already.
    }
  }
}
