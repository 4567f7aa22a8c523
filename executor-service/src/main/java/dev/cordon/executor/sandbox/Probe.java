package dev.cordon.executor.sandbox;

import java.util.Map;

/** What a runtime can do on this node. */
public sealed interface Probe {
  /**
   * It makes sandboxes.
   *
   * @param enforces each protection that it can give here, and by what means
   * @param gaps each protection that it cannot give, or only in a weaker form
   */
  record Works(Map<Protection, String> enforces, Map<Protection, Problem> gaps) implements Probe {
    public Works {
      enforces = Protection.inOrder(enforces);
      gaps = Protection.inOrder(gaps);
    }
  }

  /** It makes none. */
  record Unavailable(Problem problem) implements Probe {}
}
