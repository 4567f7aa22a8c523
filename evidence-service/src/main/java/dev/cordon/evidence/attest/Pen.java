package dev.cordon.evidence.attest;

import java.io.IOException;
import java.time.Instant;

/** The key that signs, and a time at which it did so. */
public record Pen(SigningKey key, Instant now) {
  /** Gives the pen of the moment. */
  @FunctionalInterface
  public interface Holder {
    Pen pen() throws IOException;
  }
}
