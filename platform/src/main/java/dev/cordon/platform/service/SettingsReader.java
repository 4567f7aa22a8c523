package dev.cordon.platform.service;

import dev.cordon.platform.value.RunId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;

/** Reads {@link Settings} from Spring's environment, and fills in the defaults. */
final class SettingsReader {
  private final Binder binder;

  SettingsReader(Binder binder) {
    this.binder = binder;
  }

  Settings read(String service) {
    String address = text("address").orElse("127.0.0.1");
    int port = number("port").filter(given -> given != 0).orElseGet(() -> freePort(address));
    String ownUrl = "http://" + address + ":" + port;
    String node = name("node", "local");
    return new Settings(
        name("process", service),
        text("home")
            .map(Path::of)
            .orElseGet(() -> Path.of(System.getProperty("user.home"), ".cordon"))
            .toAbsolutePath(),
        text("kafka").orElseThrow(() -> missing("kafka", "HOST:PORT")),
        text("schema-registry").orElseThrow(() -> missing("schema-registry", "URL")),
        address,
        port,
        text("public-url").map(url -> url.replaceFirst("/+$", "")).orElse(ownUrl),
        node,
        binder
            .bind("cordon.nodes", Bindable.mapOf(String.class, String.class))
            .orElseGet(() -> Map.of(node, ownUrl)),
        number("partitions").orElse(4));
  }

  private String name(String key, String otherwise) {
    String name = text(key).orElse(otherwise);
    if (!RunId.isValid(name)) {
      throw new IllegalArgumentException("cordon." + key + " must be " + RunId.RULE);
    }
    return name;
  }

  private Optional<String> text(String key) {
    return Optional.ofNullable(binder.bind("cordon." + key, String.class).orElse(null));
  }

  private Optional<Integer> number(String key) {
    return Optional.ofNullable(binder.bind("cordon." + key, Integer.class).orElse(null));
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
