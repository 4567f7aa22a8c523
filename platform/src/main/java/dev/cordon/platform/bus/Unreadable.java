package dev.cordon.platform.bus;

/** A record's own bytes are at fault, so reading it again would not help. */
public final class Unreadable extends RuntimeException {
  public Unreadable(String reason) {
    super(reason);
  }
}
