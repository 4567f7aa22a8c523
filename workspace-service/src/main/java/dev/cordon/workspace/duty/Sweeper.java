package dev.cordon.workspace.duty;

import dev.cordon.platform.duty.Periodic;
import java.time.Duration;

/** Looks for folders that no run owns, at start and then now and again. */
public final class Sweeper extends Periodic {
  public Sweeper(WorkspaceDuty duty) {
    super(
        "workspace-sweeper",
        "look for folders that no run owns",
        Duration.ZERO,
        Duration.ofSeconds(10),
        duty::sweep);
  }
}
