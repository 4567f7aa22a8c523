package dev.cordon.system.egress;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.cordon.executor.wire.Authority;
import dev.cordon.executor.wire.Trust;
import dev.cordon.platform.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A web server on loopback, which notes what it is asked. */
public final class Site implements AutoCloseable {
  private static final Authority AUTHORITY = authority();

  record Asked(String method, String uri, String host, String authorization, int bodyBytes) {}

  final List<Asked> asked = new CopyOnWriteArrayList<>();
  private final Map<String, HttpHandler> paths = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  private volatile String login = "";

  private Site(HttpServer server) {
    this.server = server;
    server.setExecutor(threads);
    server.createContext("/", this::serve);
    server.start();
  }

  public static Site plain() throws IOException {
    return new Site(
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
  }

  /** With a certificate for {@code host}, from the authority of {@link #configure}. */
  static Site secure(String host) throws IOException {
    HttpsServer server =
        HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(AUTHORITY.contextFor(host)));
    return new Site(server);
  }

  /** Gives a node these settings, and has it trust the sites. */
  static void configure(Path home, Map<String, ?> sections) throws IOException {
    Files.writeString(home.resolve("test-ca.pem"), Trust.pem(List.of(AUTHORITY.certificate())));
    Map<String, Object> config = new HashMap<>(sections);
    config.put("network", Map.of("ca_files", "test-ca.pem"));
    Files.write(home.resolve("config.yaml"), Json.bytes(config));
  }

  String address() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  /** A rule that leads {@code host} here, with more keys and values. */
  public Map<String, Object> rule(String host, Object... more) {
    Map<String, Object> rule = new HashMap<>(Map.of("host", host, "connect_to", address()));
    for (int i = 0; i < more.length; i += 2) {
      rule.put((String) more[i], more[i + 1]);
    }
    return rule;
  }

  public Site demand(String authorization) {
    login = authorization;
    return this;
  }

  Site on(String path, HttpHandler handler) {
    paths.put(path, handler);
    return this;
  }

  public Site put(String path, String text) {
    return put(path, text.getBytes(UTF_8));
  }

  Site put(String path, byte[] bytes) {
    return on(path, exchange -> answer(exchange, 200, bytes));
  }

  static void answer(HttpExchange exchange, int status, byte[] bytes) throws IOException {
    boolean bare = exchange.getRequestMethod().equals("HEAD") || bytes.length == 0;
    exchange.getResponseHeaders().set("Content-Type", "text/html");
    exchange.sendResponseHeaders(status, bare ? -1 : bytes.length);
    if (!bare) {
      exchange.getResponseBody().write(bytes);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      String authorization =
          Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst("Authorization"), "");
      asked.add(
          new Asked(
              exchange.getRequestMethod(),
              exchange.getRequestURI().toString(),
              exchange.getRequestHeaders().getFirst("Host"),
              authorization,
              exchange.getRequestBody().readAllBytes().length));
      if (!login.isEmpty() && !login.equals(authorization)) {
        exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"site\"");
        answer(exchange, 401, new byte[0]);
      } else {
        paths
            .getOrDefault(
                exchange.getRequestURI().getPath(), missing -> answer(missing, 404, new byte[0]))
            .handle(exchange);
      }
    }
  }

  private static Authority authority() {
    try {
      return new Authority(Instant.now(), Duration.ofDays(1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
