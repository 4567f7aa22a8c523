package dev.cordon.standalone.registry;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cordon.platform.kafka.ClientProperties;
import dev.cordon.standalone.home.Ports;
import dev.cordon.standalone.registry.Refusal.Code;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.json.JsonMapper;

/** Serves the registry on a loopback port, from its topic on a broker. */
public final class SchemaRegistry implements Closeable {
  static final int MAX_BODY_BYTES = 512 * 1024;
  private static final Logger LOG = LoggerFactory.getLogger(SchemaRegistry.class);

  private final HttpServer server;
  private final SchemaTopic topic;
  private final Guard guard;
  private final Routes routes;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(4, work -> new Thread(work, "schema-registry"));

  private SchemaRegistry(HttpServer server, SchemaTopic topic, Guard guard, Routes routes) {
    this.server = server;
    this.topic = topic;
    this.guard = guard;
    this.routes = routes;
  }

  /** Returns once every stored schema can be served. Port 0 is any free port. */
  public static SchemaRegistry start(ClientProperties kafka, int port, Accounts accounts)
      throws IOException {
    // The JDK's server takes its settings from system properties alone.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.setProperty("sun.net.httpserver.maxReqTime", "30");
    System.setProperty("sun.net.httpserver.maxReqHeaderSize", "16384");
    System.setProperty("jdk.httpserver.maxConnections", "256");
    SchemaTopic topic = new SchemaTopic(kafka.connection());
    try {
      Subjects subjects = new Subjects(topic.load(), topic::append);
      HttpServer server =
          HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
      SchemaRegistry registry =
          new SchemaRegistry(server, topic, new Guard(accounts, subjects), new Routes(subjects));
      server.createContext("/", registry::serve);
      server.setExecutor(registry.threads);
      server.start();
      return registry;
    } catch (IOException | RuntimeException e) {
      topic.close();
      throw e;
    }
  }

  public String url() {
    return "http://" + Ports.LOOPBACK + ":" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
    topic.close();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      try {
        String login = guard.login(exchange.getRequestHeaders().getFirst("Authorization"));
        Request request = read(exchange);
        guard.check(login, request);
        reply(exchange, 200, routes.answer(request));
      } catch (Refusal refusal) {
        refuse(exchange, refusal.code, String.valueOf(refusal.getMessage()));
      } catch (RuntimeException e) {
        LOG.error("The schema registry could not answer {}", exchange.getRequestURI(), e);
        refuse(exchange, Code.STORE_FAILED, "the registry failed; the server's log says why");
      }
    }
  }

  private static Request read(HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
    if (body.length > MAX_BODY_BYTES) {
      throw new Refusal(Code.TOO_LARGE, "a body has at most " + MAX_BODY_BYTES + " bytes");
    }
    // A web page cannot send these types to another origin unasked.
    String type = String.valueOf(exchange.getRequestHeaders().getFirst("Content-Type"));
    if (body.length > 0
        && !type.matches("(?i)application/(([\\w.]+\\+)?json|octet-stream) *(;.*)?")) {
      throw new Refusal(Code.NOT_JSON, "send the body as application/json");
    }
    return new Request(
        exchange.getRequestMethod(),
        exchange.getRequestURI(),
        new String(body, StandardCharsets.UTF_8));
  }

  private static void refuse(HttpExchange exchange, Code code, String message) throws IOException {
    if (code == Code.UNAUTHORIZED) {
      exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"cordon\"");
    } else if (code == Code.TOO_FAST) {
      exchange.getResponseHeaders().set("Retry-After", "1");
    }
    reply(exchange, code.status(), Map.of("error_code", code.number, "message", message));
  }

  private static void reply(HttpExchange exchange, int status, Object value) throws IOException {
    byte[] json = JsonMapper.shared().writeValueAsBytes(value);
    exchange.getResponseHeaders().set("Content-Type", "application/vnd.schemaregistry.v1+json");
    exchange.sendResponseHeaders(status, json.length);
    exchange.getResponseBody().write(json);
  }
}
