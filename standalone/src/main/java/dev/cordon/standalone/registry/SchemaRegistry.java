package dev.cordon.standalone.registry;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cordon.schemas.Topics;
import dev.cordon.standalone.home.Ports;
import dev.cordon.standalone.registry.Refusal.Code;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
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
  private final Routes routes;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(4, work -> new Thread(work, "schema-registry"));

  private SchemaRegistry(HttpServer server, SchemaTopic topic, Routes routes) {
    this.server = server;
    this.topic = topic;
    this.routes = routes;
  }

  /** Returns once every stored schema can be served. Port 0 is any free port. */
  public static SchemaRegistry start(String kafka, int port) throws IOException {
    // The JDK's server takes its settings from system properties alone.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.setProperty("sun.net.httpserver.maxReqTime", "30");
    SchemaTopic topic = new SchemaTopic(kafka);
    try {
      Subjects subjects = new Subjects(topic.load(), topic::append);
      openInboundSubjects(subjects);
      HttpServer server =
          HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
      SchemaRegistry registry = new SchemaRegistry(server, topic, new Routes(subjects));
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

  /**
   * Each producer writes its own subset of an inbound record. Those need not fit one another, only
   * Cordon's reader, and a record that does not fit that becomes a dead letter.
   */
  private static void openInboundSubjects(Subjects subjects) {
    for (String topic : List.of(Topics.TASKS, Topics.APPROVAL_DECISIONS)) {
      if (subjects.ownLevel(Topics.subject(topic)).isEmpty()) {
        subjects.setLevel(Topics.subject(topic), Level.NONE);
      }
    }
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      try {
        reply(exchange, 200, routes.answer(read(exchange)));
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
    reply(exchange, code.status(), Map.of("error_code", code.number, "message", message));
  }

  private static void reply(HttpExchange exchange, int status, Object value) throws IOException {
    byte[] json = JsonMapper.shared().writeValueAsBytes(value);
    exchange.getResponseHeaders().set("Content-Type", "application/vnd.schemaregistry.v1+json");
    exchange.sendResponseHeaders(status, json.length);
    exchange.getResponseBody().write(json);
  }
}
