package dev.cordon.platform.identity;

/** Someone whose identity is proven. The name goes into the events that they cause. */
public record Caller(String name, boolean admin) {
  /** The holder of the first admin token. */
  public static final Caller ADMIN = new Caller("admin", true);

  /**
   * A record does not say who wrote it, so an inbound topic acts as one identity, never an admin.
   */
  public static Caller ofTopic(String topic) {
    return new Caller(topic, false);
  }
}
