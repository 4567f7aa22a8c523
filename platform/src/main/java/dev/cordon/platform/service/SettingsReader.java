package dev.cordon.platform.service;

import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;

/** Reads {@link Settings} from Spring's environment, and fills in the defaults. */
final class SettingsReader {
  private final Given given;

  SettingsReader(Given given) {
    this.given = given;
  }

  Settings read(String service) {
    String address = given.text("address").orElse("127.0.0.1");
    int port =
        given
            .number("port", 0, 65535)
            .filter(named -> named != 0)
            .orElseGet(() -> freePort(address));
    String ownUrl = "http://" + address + ":" + port;
    String node = name("node", "local");
    Map<String, String> nodes = given.under("cordon.nodes");
    return new Settings(
        service,
        name("process", service),
        given
            .text("home")
            .map(Path::of)
            .orElseGet(() -> Path.of(System.getProperty("user.home"), ".cordon"))
            .toAbsolutePath(),
        given.text("kafka").orElseThrow(() -> missing("kafka", "HOST:PORT")),
        given.text("schema-registry").orElseThrow(() -> missing("schema-registry", "URL")),
        address,
        port,
        given.text("public-url").map(url -> url.replaceFirst("/+$", "")).orElse(ownUrl),
        node,
        nodes.isEmpty() ? Map.of(node, ownUrl) : nodes,
        given.number("partitions", 1, Integer.MAX_VALUE).orElse(4));
  }

  private String name(String key, String otherwise) {
    String name = given.text(key).orElse(otherwise);
    if (!RunId.isValid(name)) {
      throw new IllegalArgumentException("cordon." + key + " must be " + RunId.RULE);
    }
    return name;
  }

  private static IllegalArgumentException missing(String key, String form) {
    return new IllegalArgumentException("start the service with --cordon." + key + "=" + form);
  }

  private static int freePort(String address) {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName(address))) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot listen on " + address, e);
    }
  }
}
