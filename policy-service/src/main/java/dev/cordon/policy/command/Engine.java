package dev.cordon.policy.command;

/** The rules engine's version, which each run records. */
public final class Engine {
  /** Rises whenever the same policy and request could get another decision. */
  public static final String VERSION = "1";

  private Engine() {}
}
