package dev.cordon.policy.shell;

/** The work that one decision may take, shared by all the texts nested in its command. */
public final class Budget {
  /** How deep statements, expansions, wrappers and shells may nest. */
  public static final int MAX_DEPTH = 64;

  private static final int MAX_STEPS = 4_000_000;

  private int depth;
  private long steps;

  /** Goes one level deeper, until the matching {@link #leave}. */
  public void enter() {
    if (++depth > MAX_DEPTH) {
      throw new TooComplex("it nests more than " + MAX_DEPTH + " deep");
    }
  }

  public void leave() {
    depth--;
  }

  /** Counts characters read or made. */
  public void spend(long count) {
    steps += count;
    if (steps > MAX_STEPS) {
      throw new TooComplex("it expands to too much text");
    }
  }
}
