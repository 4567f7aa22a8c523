package dev.cordon.executor.channel;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Chunks from the guest, as a stream. Whoever adds them keeps their number bounded. */
public final class Inflow extends InputStream {
  private final Deque<ByteBuffer> chunks = new ArrayDeque<>();
  private final IntConsumer onConsumed;
  private final Runnable onClose;
  private boolean ended;
  private boolean closed;
  private @Nullable IOException failure;

  /** {@code onConsumed} gets the size of each chunk that has been read to its end. */
  public Inflow(IntConsumer onConsumed, Runnable onClose) {
    this.onConsumed = onConsumed;
    this.onClose = onClose;
  }

  public synchronized void add(byte[] chunk) {
    if (!ended && !closed && chunk.length > 0) {
      chunks.add(ByteBuffer.wrap(chunk));
      notifyAll();
    }
  }

  /** Ends the stream after its chunks, with an error if one is given. The first end stands. */
  public synchronized void end(@Nullable IOException error) {
    if (!ended) {
      ended = true;
      failure = error;
      notifyAll();
    }
  }

  /** Waits until all has been read, or no more can come. */
  public synchronized void awaitEmpty() throws InterruptedException {
    while (!chunks.isEmpty() && !ended) {
      wait();
    }
  }

  /** Waits for a byte or the end, and says whether there is a byte. */
  public synchronized boolean awaitData() throws IOException {
    try {
      while (chunks.isEmpty() && !ended && !closed) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while reading from a sandbox");
    }
    if (closed) {
      throw new IOException("the stream is closed");
    }
    if (chunks.isEmpty() && failure != null) {
      throw failure;
    }
    return !chunks.isEmpty();
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public synchronized int read(byte[] into, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, into.length);
    if (length == 0) {
      return 0;
    }
    if (!awaitData()) {
      return -1;
    }
    ByteBuffer chunk = chunks.element();
    int count = Math.min(length, chunk.remaining());
    chunk.get(into, offset, count);
    if (!chunk.hasRemaining()) {
      onConsumed.accept(chunks.remove().capacity());
      notifyAll();
    }
    return count;
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      chunks.clear();
      notifyAll();
    }
    onClose.run();
  }
}
