package dev.cordon.review.rest;

import java.io.IOException;
import java.time.Instant;

/** A server has asked not to be called before a time. */
public final class Throttled extends IOException {
  private final Instant until;

  Throttled(String server, Instant until) {
    super(server + " is rate-limiting Cordon until " + until);
    this.until = until;
  }

  public Instant until() {
    return until;
  }
}
