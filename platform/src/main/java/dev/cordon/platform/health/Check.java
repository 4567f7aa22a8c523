package dev.cordon.platform.health;

import java.io.IOException;
import java.util.Optional;

/**
 * One condition of readiness.
 *
 * @param name one word, which is also a metric's label
 */
public record Check(String name, Probe probe) {
  /** Looks at the condition. It may block: its caller bounds the wait. */
  @FunctionalInterface
  public interface Probe {
    /**
     * What is wrong, in words that anyone may read, since no token is asked for. What it throws is
     * only logged.
     */
    Optional<String> fault() throws IOException, InterruptedException;
  }

  /** Asks something of a server or a store. */
  @FunctionalInterface
  public interface Call {
    void make() throws IOException, InterruptedException;
  }

  /** Passes if a call returns. */
  public static Check reaching(String name, Call call) {
    return new Check(
        name,
        () -> {
          call.make();
          return Optional.empty();
        });
  }
}
