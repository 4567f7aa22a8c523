package dev.cordon.platform.bus;

import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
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

    /**
     * Finishes what it has put off. On a shared topic it is called after each batch, again until it
     * succeeds, and only then does the group's place move past the batch.
     */
    default void settle() throws IOException {}
  }

  /** Returns once the brokers have stored the letter. */
  void send(Letter letter) throws IOException;

  /** The same for letters whose order does not matter. After a failure, any may be stored. */
  default void sendAll(List<Letter> letters) throws IOException {
    for (Letter letter : letters) {
      send(letter);
    }
  }

  /** Reads every partition, from the offsets in {@code from} or else from the beginning. */
  void follow(String topic, Map<Integer, Long> from, Listener listener);

  /** Shares a topic among a group's members. Kafka keeps the place; delivery is at least once. */
  void share(String topic, String group, Listener listener);

  /** The same for a listener that is in no hurry, so that a busy topic comes in fewer batches. */
  default void shareAtLeisure(String topic, String group, Listener listener) {
    share(topic, group, listener);
  }

  /** The offset that the next letter will have, for each partition. */
  Map<Integer, Long> ends(String topic) throws IOException;

  /** The offset of the first letter that has not been cut, for each partition. */
  Map<Integer, Long> starts(String topic) throws IOException;

  /**
   * Deletes each partition's letters up to the first that was sent at or after a time, and says how
   * many.
   */
  long cut(String topic, Instant before) throws IOException;

  /** Where a reader that has come to {@code reached} goes on, which is never before a cut. */
  default Map<Integer, Long> resume(String topic, Map<Integer, Long> reached) throws IOException {
    Map<Integer, Long> from = new HashMap<>(starts(topic));
    reached.forEach((partition, offset) -> from.merge(partition, offset, Math::max));
    return from;
  }
}
