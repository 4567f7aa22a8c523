package dev.cordon.gateway.sdk;

import dev.cordon.platform.http.Problem;

/** What the SDKs are told of the things that Cordon does not do. */
public final class Refusals {
  private Refusals() {}

  /** Refuses a method or an option, by the name that it has in the SDKs. */
  public static Problem of(String name, String why) {
    return new Problem(501, "refused", "Cordon refuses " + name + ": " + why);
  }
}
