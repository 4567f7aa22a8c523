package dev.cordon.system.harness;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.awaitility.Awaitility;

/**
 * Waits for a condition, patiently enough for a busy machine, or for {@code -Dtest.patience}
 * seconds.
 */
public final class Wait {
  private Wait() {}

  public static <T> T until(String what, Callable<T> look, Predicate<T> condition) {
    return Awaitility.await(what)
        .atMost(Duration.ofSeconds(Long.getLong("test.patience", 120)))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50))
        .pollInSameThread()
        .until(look, condition);
  }

  /** For what may take long, and is costly to look at. */
  public static <T> T until(
      String what, Duration patience, Callable<T> look, Predicate<T> condition) {
    return Awaitility.await(what)
        .atMost(patience)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(400))
        .pollInSameThread()
        .until(look, condition);
  }

  public static void until(String what, Callable<Boolean> condition) {
    until(what, condition, met -> met);
  }
}
