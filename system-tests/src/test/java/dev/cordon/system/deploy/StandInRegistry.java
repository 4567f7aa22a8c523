package dev.cordon.system.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.BasicAuthenticator;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Stands in for Confluent's server, whose image cannot be had. Like it, this takes the logins of a
 * Jetty password file and lets each do everything. It keeps schemas in memory and checks none.
 */
final class StandInRegistry {
  /** Each is a request's body, {@code {"schema": ...}}, which is also the answer for its id. */
  private final List<String> schemas = new ArrayList<>();

  private final Set<String> versions = new HashSet<>();

  public static void main(String[] arguments) throws IOException {
    List<String> logins = Files.readAllLines(Path.of("/etc/cordon/passwords"));
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 8081), 0);
    server
        .createContext("/", new StandInRegistry()::serve)
        .setAuthenticator(
            new BasicAuthenticator("registry") {
              @Override
              public boolean checkCredentials(String user, String password) {
                return logins.contains(user + ": " + password + ",cordon");
              }
            });
    server.start();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      String answer =
          answer(
              exchange.getRequestMethod(), exchange.getRequestURI().getPath().split("/", -1), body);
      byte[] bytes = (answer.isEmpty() ? "{\"error_code\": 40401}" : answer).getBytes(UTF_8);
      exchange.sendResponseHeaders(answer.isEmpty() ? 404 : 200, bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  private String answer(String method, String[] path, String body) {
    return switch (method + " " + path[1]) {
      case "GET schemas" -> schemas.get(Integer.parseInt(path[3]) - 1);
      case "PUT config" -> body;
      case "POST subjects" -> {
        if (path.length > 3 && versions.add(path[2] + body) && !schemas.contains(body)) {
          schemas.add(body);
        }
        int id = schemas.indexOf(body) + 1;
        yield versions.contains(path[2] + body) ? "{\"id\": " + id + "}" : "";
      }
      default -> "";
    };
  }
}
