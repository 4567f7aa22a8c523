package dev.cordon.platform.door;

/** The names under which Cordon's own processes log in to Kafka. */
public final class Logins {
  /** What every such name, and every consumer group that Cordon gives rights on, starts with. */
  public static final String PREFIX = "cordon-";

  public static final String GATEWAY = PREFIX + "gateway";
  public static final String POLICY = PREFIX + "policy";
  public static final String EVIDENCE = PREFIX + "evidence";
  public static final String REVIEW = PREFIX + "review";

  /** The process that holds the embedded broker, and is its admin. */
  public static final String STANDALONE = PREFIX + "standalone";

  private Logins() {}

  /** The login of a process that is no node. */
  public static String service(String service) {
    return PREFIX + service;
  }

  public static String node(String name) {
    return PREFIX + "node-" + name;
  }
}
