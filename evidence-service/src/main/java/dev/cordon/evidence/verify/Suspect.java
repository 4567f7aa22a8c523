package dev.cordon.evidence.verify;

import java.io.IOException;

/** Reads a file that is known to be damaged, only to say more closely how. */
final class Suspect {
  /** The reading. */
  @FunctionalInterface
  interface Reading {
    void run() throws IOException;
  }

  private Suspect() {}

  /** Whether it could be read to its end. Avro allocates whatever length a damaged file claims. */
  static boolean read(Reading reading) {
    try {
      reading.run();
      return true;
    } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
      return false;
    }
  }
}
