package dev.cordon.schemas.run;

/** The names under which services and nodes write events. A principal's name holds no colon. */
public final class Writer {
  private static final String NODE = "node:";

  private Writer() {}

  public static String service(String name) {
    return "service:" + name;
  }

  public static String node(String name) {
    return NODE + name;
  }

  static String nodeName(String writer) {
    return writer.substring(NODE.length());
  }

  static boolean isPrincipal(String writer) {
    return !writer.contains(":");
  }

  static boolean isNode(String writer) {
    return writer.startsWith(NODE);
  }
}
