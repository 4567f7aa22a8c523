package dev.cordon.standalone.home;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The server's three loopback ports. Zero stands for any free port. */
public record Ports(int http, int kafka, int registry) {
  /** The only address on which the server listens. */
  public static final String LOOPBACK = "127.0.0.1";

  /** Clear of 8080, 8081 and 9092, where a developer's own servers usually are. */
  static final Ports DEFAULT = new Ports(7470, 7471, 7472);

  private static final String HTTP = "--port";
  private static final String KAFKA = "--kafka-port";
  private static final String REGISTRY = "--registry-port";

  /**
   * Reads the server's arguments. A server that is moved off the default port is probably not the
   * only one on the machine, so its other ports are free ones unless they are named too.
   */
  public static Ports parse(List<String> arguments) {
    Map<String, Integer> named = new HashMap<>();
    for (int i = 0; i < arguments.size(); i += 2) {
      String option = arguments.get(i);
      if (!List.of(HTTP, KAFKA, REGISTRY).contains(option)) {
        throw new CannotStart(
            "unknown option %s; the options are %s, %s and %s"
                .formatted(option, HTTP, KAFKA, REGISTRY));
      }
      String value = i + 1 < arguments.size() ? arguments.get(i + 1) : "";
      if (!value.matches("[0-9]{1,5}") || Integer.parseInt(value) > 65535) {
        throw new CannotStart(option + " takes a number from 0 to 65535");
      }
      named.put(option, Integer.parseInt(value));
    }
    int http = named.getOrDefault(HTTP, DEFAULT.http);
    boolean moved = http != DEFAULT.http;
    return new Ports(
        http,
        named.getOrDefault(KAFKA, moved ? 0 : DEFAULT.kafka),
        named.getOrDefault(REGISTRY, moved ? 0 : DEFAULT.registry));
  }

  /** Checks that all three can be listened on at once, and puts a free port for each zero. */
  public Ports available() throws IOException {
    try (ServerSocket first = listen(http, "the HTTP API", HTTP);
        ServerSocket second = listen(kafka, "Kafka", KAFKA);
        ServerSocket third = listen(registry, "the schema registry", REGISTRY)) {
      return new Ports(first.getLocalPort(), second.getLocalPort(), third.getLocalPort());
    }
  }

  private static ServerSocket listen(int port, String purpose, String option) throws IOException {
    ServerSocket socket = new ServerSocket();
    try {
      socket.setReuseAddress(true);
      socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
      return socket;
    } catch (IOException e) {
      socket.close();
      throw new CannotStart(
          "cannot use port %d for %s (%s); choose another with %s N, or free ports with --port 0"
              .formatted(port, purpose, e.getMessage(), option),
          e);
    }
  }
}
