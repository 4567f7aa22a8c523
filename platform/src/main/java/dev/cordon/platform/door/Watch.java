package dev.cordon.platform.door;

import dev.cordon.platform.duty.Periodic;
import java.time.Duration;

/** Looks twice a second for a change of principals, from when it is made until it is closed. */
public final class Watch extends Periodic {
  private static final Duration PERIOD = Duration.ofMillis(500);

  public Watch(String purpose, Step look) {
    super("principals", purpose, PERIOD, PERIOD, look);
    start();
  }
}
