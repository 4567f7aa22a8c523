package dev.cordon.policy.shell;

/** The text is past a limit that keeps a decision quick. The message names the limit. */
public final class TooComplex extends RuntimeException {
  public TooComplex(String message) {
    super(message, null, false, false);
  }
}
