package dev.cordon.platform.bus;

import java.time.Instant;

/** A letter, and where in its topic it was read. */
public record Received(Letter letter, int partition, long offset, Instant at) {
  /** The place, as {@code topic-partition@offset}. */
  public String origin() {
    return letter.topic() + "-" + partition + "@" + offset;
  }
}
