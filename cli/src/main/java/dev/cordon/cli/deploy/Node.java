package dev.cordon.cli.deploy;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A node, and where a gateway finds its executor. Its workspace service has the next port. */
record Node(String name, String host, int port) {
  private static final int PORT = 7480;
  private static final Pattern FORM =
      Pattern.compile(
          "(?<name>[a-z0-9]([a-z0-9-]{0,28}[a-z0-9])?)(=(?<host>%s)(:(?<port>%s))?)?"
              .formatted(Shape.HOST, Shape.PORT));

  /** Reads {@code NAME}, or for systemd {@code NAME=HOST[:PORT]}. */
  static Node parse(String text, Shape.Target target) {
    Matcher parts = FORM.matcher(text);
    boolean needsHost = target == Shape.Target.systemd;
    if (!parts.matches() || needsHost != (parts.group("host") != null)) {
      throw Shape.usage(
          "for %s, give a node as %s; a name is up to 30 lower-case letters, digits and inner '-'"
              .formatted(target, needsHost ? "NAME=HOST[:PORT]" : "NAME"));
    }
    String name = parts.group("name");
    int port = parts.group("port") == null ? PORT : Integer.parseInt(parts.group("port"));
    if (port < 1024 || port + Shape.METRICS >= 65535) {
      throw Shape.usage("a node's port is from 1024 to " + (65534 - Shape.METRICS));
    }
    return new Node(name, needsHost ? parts.group("host") : "node-" + name, port);
  }

  String folder() {
    return "node-" + name;
  }

  String login() {
    return "cordon-node-" + name;
  }

  /** What its executor listens on. */
  String address() {
    return host.equals("localhost") || host.equals("127.0.0.1") ? "127.0.0.1" : "0.0.0.0";
  }
}
