package dev.cordon.platform.kafka;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Where one listener is in its topic. */
final class Reader {
  private final String topic;
  private final @Nullable String group;
  private final Duration rest;
  private final Map<Integer, Long> next = new HashMap<>();

  private Reader(String topic, @Nullable String group, Duration rest) {
    this.rest = rest;
    this.topic = topic;
    this.group = group;
  }

  /** One that reads every partition, and is in no group. */
  static Reader following(String topic, Map<Integer, Long> from) {
    Reader reader = new Reader(topic, null, Duration.ZERO);
    from.forEach(reader::moveTo);
    return reader;
  }

  static Reader sharing(String topic, String group, Duration rest) {
    return new Reader(topic, group, rest);
  }

  /** How long it leaves the topic alone after each batch. */
  Duration rest() {
    return rest;
  }

  String topic() {
    return topic;
  }

  String name() {
    return group == null ? "follower" : group;
  }

  boolean follows() {
    return group == null;
  }

  synchronized Set<Integer> partitions() {
    return Set.copyOf(next.keySet());
  }

  synchronized long next(int partition) {
    return next.getOrDefault(partition, 0L);
  }

  synchronized void moveTo(int partition, long offset) {
    next.put(partition, offset);
    notifyAll();
  }

  /** The group has given a partition to another member. */
  synchronized void lose(int partition) {
    next.remove(partition);
  }

  /** How many records are still to be read. A group's member counts only its own partitions. */
  synchronized long lag(Map<Integer, Long> ends) {
    return ends.entrySet().stream()
        .filter(end -> next.containsKey(end.getKey()))
        .mapToLong(end -> Math.max(0, end.getValue() - next(end.getKey())))
        .sum();
  }

  /**
   * Waits until every record before {@code ends} has been read, or {@link System#nanoTime} is up.
   */
  synchronized void await(Map<Integer, Long> ends, long deadline)
      throws IOException, InterruptedException {
    while (lag(ends) > 0) {
      long left = deadline - System.nanoTime();
      if (left <= 0) {
        throw new IOException(lag(ends) + " records of " + topic + " are still to be read");
      }
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
  }
}
