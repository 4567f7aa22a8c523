package dev.cordon.executor.channel;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A stream to the guest. A write waits for credit. */
public final class Outflow extends OutputStream {
  private static final int CHUNK = 64 << 10;

  private final Channel channel;
  private final int id;
  private int credit;
  private boolean open;
  private boolean closed;
  private @Nullable String broken;

  public Outflow(Channel channel, int id) {
    this.channel = channel;
    this.id = id;
  }

  /** Takes a CREDIT message. The first one says that the guest has opened the stream. */
  public synchronized void grant(Message message) throws ProtocolException {
    credit += message.number(0, Window.SIZE - credit);
    if (closed && !open) {
      channel.send(new Frame(FrameType.END, id));
    }
    open = true;
    notifyAll();
  }

  /** Makes every write fail from now on. */
  public synchronized void fail(String reason) {
    broken = reason;
    notifyAll();
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    for (int done = 0; done < length; ) {
      awaitCredit();
      int count = Math.min(Math.min(length - done, CHUNK), credit);
      channel.send(new Frame(FrameType.DATA, id).raw(bytes, offset + done, count));
      credit -= count;
      done += count;
    }
  }

  @Override
  public synchronized void close() {
    if (open && !closed && broken == null) {
      channel.send(new Frame(FrameType.END, id));
    }
    closed = true;
    notifyAll();
  }

  private void awaitCredit() throws IOException {
    try {
      while (credit == 0 && broken == null && !closed) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while writing to a sandbox");
    }
    if (broken != null || closed) {
      throw new IOException(broken == null ? "the stream is closed" : broken);
    }
  }
}
