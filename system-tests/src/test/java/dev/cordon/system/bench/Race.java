package dev.cordon.system.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;

/**
 * Times several things turn by turn, so that whatever else the machine does falls on all alike.
 * Each round has another order, since one may leave work behind that slows the next.
 */
public final class Race {
  private record Entrant(Times times, Callable<Duration> turn) {}

  private final List<Entrant> entrants = new ArrayList<>();

  /** The result is filled by {@link #run}. */
  public Times enter(String name, Times.Work work) {
    return enterSelfTimed(name, () -> Times.of(work));
  }

  /** For a turn with a set-up or a clean-up that does not count. */
  public Times enterSelfTimed(String name, Callable<Duration> turn) {
    Times times = new Times(name);
    entrants.add(new Entrant(times, turn));
    return times;
  }

  /** Runs rounds that do not count, then those that do, and prints the times. */
  public void run(int warmUp, int rounds) throws Exception {
    List<Entrant> order = new ArrayList<>(entrants);
    Random random = new Random(1);
    for (int round = -warmUp; round < rounds; round++) {
      Collections.shuffle(order, random);
      for (Entrant entrant : order) {
        Duration time = entrant.turn().call();
        if (round >= 0) {
          entrant.times().add(time);
        }
      }
    }
    entrants.forEach(entrant -> entrant.times().print());
  }
}
