package dev.cordon.platform.limit;

import java.util.HashMap;
import java.util.Map;

/** So many things under way at once for each key. */
public final class Seats {
  private final int each;
  private final Map<String, Integer> taken = new HashMap<>();

  public Seats(int each) {
    this.each = each;
  }

  public int each() {
    return each;
  }

  /** Whoever gets a seat must {@link #leave} it. */
  public synchronized boolean take(String key) {
    if (taken.getOrDefault(key, 0) >= each) {
      return false;
    }
    taken.merge(key, 1, Integer::sum);
    return true;
  }

  public synchronized void leave(String key) {
    taken.computeIfPresent(key, (unused, count) -> count == 1 ? null : count - 1);
  }
}
