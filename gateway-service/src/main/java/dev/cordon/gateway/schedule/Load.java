package dev.cordon.gateway.schedule;

import dev.cordon.schemas.run.Preview;
import dev.cordon.schemas.run.Run;

/** What runs take of a node. */
public final class Load {
  private Load() {}

  /**
   * The slots that a run holds on a node: one while it is at work or has a sandbox, and one for
   * each preview of its review. A run that is paused or in review holds none of its own.
   */
  public static int slots(Run run, String node) {
    if (!run.isOn(node)) {
      return 0;
    }
    long previews =
        run.previews().open().stream()
            .filter(
                preview -> preview.isOfReview() && preview.stage() != Preview.Stage.AWAITS_REMOVAL)
            .count();
    return (int) previews + (isActive(run) ? 1 : 0);
  }

  /** Whether a run's files are on a node and nowhere else, so that stopping it would cost them. */
  public static boolean isHeld(Run run, String node) {
    return run.isOn(node) && !run.keeping().isStowed() && (!run.hasEnded() || run.needsNode());
  }

  /** Whether a run counts against its submitter's quota of active runs. */
  static boolean isActive(Run run) {
    return run.loss().isEmpty() && (run.holdsSandbox() || run.isAtWork() || run.wantsSandbox());
  }
}
