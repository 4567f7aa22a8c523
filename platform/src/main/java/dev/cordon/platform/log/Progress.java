package dev.cordon.platform.log;

import dev.cordon.platform.bus.Received;
import java.util.HashMap;
import java.util.Map;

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
}
