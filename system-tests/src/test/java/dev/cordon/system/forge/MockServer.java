package dev.cordon.system.forge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.cordon.platform.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** A JSON API on loopback that serves one call at a time, and fails when it is told to. */
final class MockServer implements AutoCloseable {
  /** No answer at all: the connection is closed. */
  static final Reply DROPPED = new Reply(0, "");

  /** A request. {@code line} is its method and raw path, and {@code parts} its route's groups. */
  record Call(
      String line, List<String> parts, Map<String, String> query, Headers headers, String body) {
    JsonNode json() {
      return Json.MAPPER.readTree(body);
    }

    String field(String name) {
      return json().path(name).asString("");
    }

    String header(String name) {
      return Objects.toString(headers.getFirst(name), "");
    }

    int number() {
      return Integer.parseInt(parts.get(0));
    }
  }

  record Reply(int status, Object body, Map<String, String> headers) {
    Reply(int status, Object body) {
      this(status, body, Map.of());
    }
  }

  /** Stands in front of a route. The route does its work only if it is asked for its reply. */
  @FunctionalInterface
  interface Fault {
    Reply around(Supplier<Reply> route);
  }

  private final HttpServer http;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Map<Pattern, Function<Call, Reply>> routes = new LinkedHashMap<>();
  private final List<Map.Entry<String, Fault>> faults = new ArrayList<>();
  private final List<Call> calls = new CopyOnWriteArrayList<>();

  MockServer() throws IOException {
    http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    http.createContext("/", this::serve);
    http.setExecutor(threads);
    http.start();
  }

  String url() {
    return "http://127.0.0.1:" + http.getAddress().getPort();
  }

  /** The first pattern that matches a call's whole line serves it. */
  synchronized void route(String pattern, Function<Call, Reply> route) {
    routes.put(Pattern.compile(pattern), route);
  }

  void mount(String prefix, HttpHandler handler) {
    http.createContext(prefix, handler);
  }

  /** Each fault meets one call whose line matches, in the order given. */
  synchronized void next(String pattern, Fault... each) {
    for (Fault fault : each) {
      faults.add(Map.entry(pattern, fault));
    }
  }

  List<Call> calls(String pattern) {
    return calls.stream().filter(call -> call.line().matches(pattern)).toList();
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdownNow();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Map<String, String> query = new HashMap<>();
      for (String pair :
          Objects.toString(exchange.getRequestURI().getRawQuery(), "").split("&", -1)) {
        String[] halves = (pair + "=").split("=", -1);
        query.put(halves[0], URLDecoder.decode(halves[1], UTF_8));
      }
      query.remove("");
      Reply reply =
          answer(
              new Call(
                  exchange.getRequestMethod() + " " + exchange.getRequestURI().getRawPath(),
                  List.of(),
                  query,
                  exchange.getRequestHeaders(),
                  new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
      if (reply.status() != 0) {
        byte[] body =
            reply.body() instanceof String text ? text.getBytes(UTF_8) : Json.bytes(reply.body());
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        reply.headers().forEach(exchange.getResponseHeaders()::set);
        exchange.sendResponseHeaders(reply.status(), body.length);
        exchange.getResponseBody().write(body);
      }
    }
  }

  private synchronized Reply answer(Call call) {
    try {
      for (int i = 0; i < faults.size(); i++) {
        if (call.line().matches(faults.get(i).getKey())) {
          return faults.remove(i).getValue().around(() -> routed(call));
        }
      }
      return routed(call);
    } finally {
      calls.add(call);
    }
  }

  private Reply routed(Call call) {
    for (Map.Entry<Pattern, Function<Call, Reply>> route : routes.entrySet()) {
      Matcher match = route.getKey().matcher(call.line());
      if (match.matches()) {
        List<String> parts = new ArrayList<>();
        for (int group = 1; group <= match.groupCount(); group++) {
          parts.add(URLDecoder.decode(match.group(group), UTF_8));
        }
        return route
            .getValue()
            .apply(new Call(call.line(), parts, call.query(), call.headers(), call.body()));
      }
    }
    return new Reply(404, Map.of("message", "Not Found"));
  }
}
