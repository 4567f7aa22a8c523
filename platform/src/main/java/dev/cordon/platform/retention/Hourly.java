package dev.cordon.platform.retention;

import dev.cordon.platform.duty.Ownership;
import dev.cordon.platform.duty.Periodic;
import dev.cordon.platform.log.Freshness;
import java.time.Duration;

/** Reclaims space a minute after the start, and then once an hour. */
public final class Hourly extends Periodic {
  public Hourly(Step pass) {
    super("retention", "reclaim space", Duration.ofMinutes(1), Duration.ofHours(1), pass);
  }

  /** A pass over what all replicas share: only the leader makes it, and on fresh state. */
  public static Hourly atLeader(Ownership ownership, Freshness freshness, Step pass) {
    return new Hourly(
        () -> {
          if (ownership.leads()) {
            freshness.catchUp();
            pass.take();
          }
        });
  }
}
