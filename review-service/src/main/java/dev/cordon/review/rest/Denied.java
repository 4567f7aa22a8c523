package dev.cordon.review.rest;

import java.io.IOException;

/** A server understood a request and said no. Any other {@link IOException} may pass by itself. */
public final class Denied extends IOException {
  private final int status;

  Denied(int status, String message) {
    super(message);
    this.status = status;
  }

  public int status() {
    return status;
  }
}
