package dev.cordon.gateway.reports;

import dev.cordon.platform.bus.Letter;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Admitted reports that are still to be sent. Different runs' go together, and share a round trip
 * and a flush. One run's go one at a time, so that no failure can store them in another order.
 */
final class Copies {
  /** As {@link dev.cordon.platform.bus.Bus#sendAll}. */
  @FunctionalInterface
  interface Sender {
    void sendAll(List<Letter> letters) throws IOException;
  }

  private final Sender sender;
  private final Map<String, Deque<Letter>> byRun = new LinkedHashMap<>();

  Copies(Sender sender) {
    this.sender = sender;
  }

  void add(String run, Letter letter) {
    byRun.computeIfAbsent(run, unused -> new ArrayDeque<>()).add(letter);
  }

  /** Returns once all are stored. After a failure, the next call goes on with what may not be. */
  void send() throws IOException {
    while (!byRun.isEmpty()) {
      sender.sendAll(byRun.values().stream().map(Deque::getFirst).toList());
      byRun.values().forEach(Deque::removeFirst);
      byRun.values().removeIf(Deque::isEmpty);
    }
  }
}
