package dev.cordon.platform.bus;

import java.io.IOException;
import java.util.Map;

/**
 * Sends and receives letters. A listener that throws is given the same letter again until it
 * succeeds: nothing is ever skipped on its behalf.
 */
public interface Bus {
  /** Takes one letter at a time, in each partition's order. */
  @FunctionalInterface
  interface Listener {
    void receive(Received received) throws IOException, InterruptedException;
  }

  /** Returns once the brokers have stored the letter. */
  void send(Letter letter) throws IOException;

  /** Reads every partition, from the offsets in {@code from} or else from the beginning. */
  void follow(String topic, Map<Integer, Long> from, Listener listener);

  /** Shares a topic among a group's members. Kafka keeps the place; delivery is at least once. */
  void share(String topic, String group, Listener listener);

  /** The offset that the next letter will have, for each partition. */
  Map<Integer, Long> ends(String topic) throws IOException;
}
