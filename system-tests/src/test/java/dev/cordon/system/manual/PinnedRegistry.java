package dev.cordon.system.manual;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cordon.platform.json.Json;
import dev.cordon.system.harness.Checkout;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** An npm registry that serves the tests' own pinned packages, packed as they are installed. */
final class PinnedRegistry implements AutoCloseable {
  private static final Path PACKAGES = Checkout.ROOT.resolve("system-tests/npm/node_modules");
  private static final String TARBALL = "/-/package.tgz";

  private final HttpServer server;

  PinnedRegistry() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      String name = path.substring(1).replace(TARBALL, "");
      Path manifest = PACKAGES.resolve(name).resolve("package.json");
      if (!Files.exists(manifest)) {
        exchange.sendResponseHeaders(404, -1);
        return;
      }
      exchange.sendResponseHeaders(200, 0);
      if (path.endsWith(TARBALL)) {
        // npm drops the first segment of each path, and takes an archive that is not compressed.
        new ProcessBuilder("tar", "-cf", "-", "--transform=s,^\\.,package,", ".")
            .directory(manifest.getParent().toFile())
            .start()
            .getInputStream()
            .transferTo(exchange.getResponseBody());
      } else {
        ObjectNode release = (ObjectNode) Json.MAPPER.readTree(manifest);
        release.putObject("dist").put("tarball", url() + name + TARBALL);
        Map<String, Object> versions = Map.of(release.get("version").asString(), release);
        exchange.getResponseBody().write(Json.bytes(Map.of("name", name, "versions", versions)));
      }
    }
  }
}
