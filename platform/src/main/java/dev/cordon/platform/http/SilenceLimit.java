package dev.cordon.platform.http;

import dev.cordon.platform.document.Durations;
import dev.cordon.platform.duty.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The body of an answer, whose reads give up on a silent peer. The JDK's client times only the
 * head, so a peer that lost its power would otherwise hold the reader's thread for good.
 */
public final class SilenceLimit extends InputStream {
  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(1, Threads.named("silence"));

  static {
    TIMER.setRemoveOnCancelPolicy(true);
  }

  private final InputStream body;
  private final Duration limit;
  private volatile boolean gaveUp;

  /** Closing {@code body} must end a read of it that waits. */
  public SilenceLimit(InputStream body, Duration limit) {
    this.body = body;
    this.limit = limit;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    Future<?> alarm = TIMER.schedule(this::giveUp, limit.toNanos(), TimeUnit.NANOSECONDS);
    try {
      int count = body.read(into, offset, length);
      if (!gaveUp) {
        return count;
      }
    } catch (IOException e) {
      if (!gaveUp) {
        throw e;
      }
    } finally {
      alarm.cancel(false);
    }
    throw new InterruptedIOException("the answer stopped for " + Durations.format(limit));
  }

  @Override
  public void close() throws IOException {
    body.close();
  }

  private boolean giveUp() throws IOException {
    gaveUp = true;
    body.close();
    return gaveUp;
  }
}
