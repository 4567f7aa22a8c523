package dev.cordon.gateway.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.http.Problem;
import dev.cordon.platform.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.function.UnaryOperator;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The HTTP API, as one caller. A refusal is thrown as the {@link Problem} that it was. */
public final class Api {
  private static final Duration ANSWER = Duration.ofMinutes(2);
  private static final int MAX_PROBLEM_BYTES = 16 * 1024;

  private final HttpClient client;
  private final UnaryOperator<String> serverOfPath;
  private final String token;

  public Api(HttpClient client, UnaryOperator<String> serverOfPath, String token) {
    this.client = client;
    this.serverOfPath = serverOfPath;
    this.token = token;
  }

  /** Text as the value of a query. */
  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8);
  }

  JsonNode get(String path) throws IOException, InterruptedException {
    return send("GET", path, new byte[0]);
  }

  JsonNode post(String path, Object body) throws IOException, InterruptedException {
    return send("POST", path, Json.bytes(body));
  }

  JsonNode send(String method, String path, byte[] body) throws IOException, InterruptedException {
    try (InputStream answer = request(method, path, body)) {
      return Json.MAPPER.readTree(answer);
    }
  }

  /** The body of a GET, which the caller closes. */
  InputStream open(String path) throws IOException, InterruptedException {
    return request("GET", path, new byte[0]);
  }

  private InputStream request(String method, String path, byte[] body)
      throws IOException, InterruptedException {
    HttpResponse<InputStream> response =
        client.send(
            HttpRequest.newBuilder(URI.create(serverOfPath.apply(path) + path))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/octet-stream")
                .timeout(ANSWER)
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                .build(),
            HttpResponse.BodyHandlers.ofInputStream());
    int status = response.statusCode();
    if (status / 100 == 2) {
      return response.body();
    }
    try (InputStream refusal = response.body()) {
      JsonNode problem = Json.MAPPER.readTree(refusal.readNBytes(MAX_PROBLEM_BYTES));
      throw new Problem(
          status,
          problem.path("title").asString("failed"),
          problem.path("detail").asString("the API answered " + status));
    } catch (JacksonException e) {
      throw new IOException("the API answered " + status, e);
    }
  }
}
