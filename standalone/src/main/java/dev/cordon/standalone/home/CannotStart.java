package dev.cordon.standalone.home;

/** The server cannot start, for a reason that its user can mend. The message says how. */
public final class CannotStart extends RuntimeException {
  public CannotStart(String message) {
    super(message);
  }

  public CannotStart(String message, Throwable cause) {
    super(message, cause);
  }
}
