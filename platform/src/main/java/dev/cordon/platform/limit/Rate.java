package dev.cordon.platform.limit;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * So many requests a minute for each key. A minute's worth may come at once, and the allowance
 * comes back evenly. A refusal uses none of it.
 */
public final class Rate {
  private static final long MINUTE = Duration.ofMinutes(1).toNanos();

  /** Past this many, the key that has been quiet longest starts afresh. */
  private static final int MOST_KEYS = 50_000;

  private final int perMinute;
  private final LongSupplier nanoTime;

  /** For each key, when its whole allowance will be back. */
  private final Map<String, Long> wholeAt = new LinkedHashMap<>(16, 0.75f, true);

  public Rate(int perMinute) {
    this(perMinute, System::nanoTime);
  }

  Rate(int perMinute, LongSupplier nanoTime) {
    this.perMinute = perMinute;
    this.nanoTime = nanoTime;
  }

  public int perMinute() {
    return perMinute;
  }

  /** Counts a request, or else says how long until one is allowed, in whole seconds. */
  public synchronized Optional<Duration> take(String key) {
    long now = nanoTime.getAsLong();
    long owed = Math.max(0, wholeAt.getOrDefault(key, now) - now) + MINUTE / perMinute;
    if (owed > MINUTE) {
      return Optional.of(Duration.ofSeconds(Duration.ofNanos(owed - MINUTE - 1).toSeconds() + 1));
    }
    wholeAt.put(key, now + owed);
    if (wholeAt.size() > MOST_KEYS) {
      wholeAt.remove(wholeAt.keySet().iterator().next());
    }
    return Optional.empty();
  }
}
