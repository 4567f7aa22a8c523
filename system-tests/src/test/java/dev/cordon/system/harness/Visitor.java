package dev.cordon.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Visits a preview over a plain socket, since Java does not send {@code *.localhost} to loopback.
 */
public record Visitor(URI url, String id) {
  public static final int PORT = 3000;
  public static final String SERVE = "perl serve.pl " + PORT;

  /** A policy that lets {@link #PORT} be previewed, with the given sections. */
  public static Map<String, Object> policy(Object... keysAndValues) {
    Map<String, Object> policy = Tasks.policy(keysAndValues);
    policy.put("sandbox", Map.of("preview_ports", List.of(PORT)));
    return policy;
  }

  /** A repository with a greeting, and the server that {@link #SERVE} starts. */
  public static Repo site(Path folder) throws IOException {
    try (InputStream script = Visitor.class.getResourceAsStream("/preview/serve.pl")) {
      return Repo.withGreeting(folder).commit("serve.pl", new String(script.readAllBytes(), UTF_8));
    }
  }

  public static Visitor open(Api api, String run) {
    return open(api, run, Map.of("port", PORT));
  }

  public static Visitor open(Api api, String run, Map<String, ?> request) {
    JsonNode preview = api.post("/v1/runs/" + run + "/previews", request).expect(201).json();
    return new Visitor(URI.create(preview.get("url").asString()), preview.get("id").asString());
  }

  public String secret() {
    return url.getHost().substring(0, url.getHost().indexOf('.'));
  }

  /** The whole answer, head and body. */
  public String get(String path, String... headers) throws IOException {
    try (Socket socket = send("GET " + path, headers)) {
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  /** Waits until a path is served, and returns the answer. */
  public String await(String path) {
    return Wait.until(
        path + " is served", () -> get(path), answer -> !answer.startsWith("HTTP/1.1 503"));
  }

  /** Sends the head of a request. */
  public Socket send(String request, String... headers) throws IOException {
    Socket socket = new Socket();
    socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), url.getPort()));
    socket.setSoTimeout(60_000);
    String more = Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining());
    String head = request + " HTTP/1.1\r\nHost: " + url.getAuthority() + "\r\n" + more + "\r\n";
    socket.getOutputStream().write(head.getBytes(UTF_8));
    return socket;
  }
}
