package dev.cordon.platform.log;

import java.io.IOException;
import java.time.Duration;

/**
 * Brings this process's state up to date, so that it knows all that any other process has
 * acknowledged. A follower's listener must not use it, since it would wait for itself.
 */
@FunctionalInterface
public interface Freshness {
  /** For a process that is the only writer, and reads back each write before it acknowledges it. */
  Freshness ALWAYS = patience -> {};

  /** Longer than Kafka takes, by default, to replace a broker that has died. */
  Duration PATIENCE = Duration.ofSeconds(20);

  /**
   * Returns once everything that was written before the call has been read.
   *
   * @throws IOException if that is not so in time. The caller must not act on what it knows.
   */
  void catchUp(Duration patience) throws IOException, InterruptedException;

  default void catchUp() throws IOException, InterruptedException {
    catchUp(PATIENCE);
  }
}
