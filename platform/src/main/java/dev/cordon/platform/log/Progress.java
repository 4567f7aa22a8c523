package dev.cordon.platform.log;

import dev.cordon.platform.bus.Received;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** How far this process has read a topic. */
public final class Progress {
  private final Map<Integer, Long> next;

  /** Starts at the given offsets, or at 0 for a partition that has none. */
  public Progress(Map<Integer, Long> from) {
    next = new HashMap<>(from);
  }

  public synchronized void passed(Received received) {
    next.put(received.partition(), received.offset() + 1);
    notifyAll();
  }

  /** Waits until every record before the given offsets has been read. */
  public synchronized void await(Map<Integer, Long> ends) throws InterruptedException {
    for (Map.Entry<Integer, Long> end : ends.entrySet()) {
      while (next.getOrDefault(end.getKey(), 0L) < end.getValue()) {
        wait();
      }
    }
  }

  /** The same for a caller who must not be held for ever by a reader that is stuck. */
  public synchronized void await(Map<Integer, Long> ends, Duration patience)
      throws IOException, InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    for (Map.Entry<Integer, Long> end : ends.entrySet()) {
      while (next.getOrDefault(end.getKey(), 0L) < end.getValue()) {
        long left = deadline - System.nanoTime();
        if (left <= 0) {
          throw new IOException("this process has not read in time all that Kafka holds");
        }
        TimeUnit.NANOSECONDS.timedWait(this, left);
      }
    }
  }
}
