package dev.cordon.gateway.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.http.Problem;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.node.CommandInputs;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.value.SandboxPath;
import dev.cordon.schemas.avro.BlobRef;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Calls the executor of a run's node, at the URL that the gateway's own settings give for it. */
public final class NodeLink {
  private static final int MAX_PROBLEM_BYTES = 16 * 1024;
  private static final int MAX_ANSWER_BYTES = 4 * 1024 * 1024;
  private static final Duration ANSWER = Duration.ofSeconds(45);
  private static final Duration UPLOAD = Duration.ofMinutes(30);

  private final Map<String, String> urls;
  private final String secret;
  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .connectTimeout(Duration.ofSeconds(5))
          .build();

  public NodeLink(Map<String, String> urls, String secret) {
    this.urls = urls;
    this.secret = secret;
  }

  public void sendInputs(Run run, CommandInputs inputs) throws IOException, InterruptedException {
    send(run, "inputs", inputs.bytes());
  }

  /** Puts bytes to one of the node's routes for a run. */
  public void send(Run run, String route, byte[] bytes) throws IOException, InterruptedException {
    call(to(run, route).timeout(UPLOAD).PUT(HttpRequest.BodyPublishers.ofByteArray(bytes))).close();
  }

  /** Gets JSON from one of the node's routes for a run. */
  public JsonNode ask(Run run, String route) throws IOException, InterruptedException {
    try (InputStream answer = call(to(run, route).GET())) {
      return Json.MAPPER.readTree(answer.readNBytes(MAX_ANSWER_BYTES));
    } catch (JacksonException e) {
      throw new IOException("the node's answer is not JSON", e);
    }
  }

  /** The caller closes the stream. */
  public InputStream read(Run run, SandboxPath path) throws IOException, InterruptedException {
    return call(to(run, file(path)).GET());
  }

  /**
   * Writes a file, and returns its size and digest.
   *
   * @param length what the sender says that it will send, or -1
   */
  public BlobRef write(Run run, SandboxPath path, InputStream content, long length)
      throws IOException, InterruptedException {
    if (length > Tally.MAX_FILE_BYTES) {
      throw Problem.tooLarge(Tally.MAX_FILE_BYTES);
    }
    Tally tally = new Tally(content);
    try {
      call(to(run, file(path))
              .timeout(UPLOAD)
              .PUT(HttpRequest.BodyPublishers.ofInputStream(() -> tally)))
          .close();
    } catch (IOException e) {
      if (tally.isOverLimit()) {
        throw Problem.tooLarge(Tally.MAX_FILE_BYTES);
      }
      throw e;
    }
    return tally.result();
  }

  private static String file(SandboxPath path) {
    return "files?path=" + URLEncoder.encode(path.value(), UTF_8);
  }

  /** Where a run's node serves one of its routes. */
  public URI route(Run run, String route) {
    String node = run.node().orElseThrow();
    String url = urls.get(node);
    if (url == null) {
      throw Problem.unavailable("the gateway has no URL for node " + node + " in cordon.nodes");
    }
    return URI.create(url + "/node/v1/runs/" + run.id() + "/" + route);
  }

  private HttpRequest.Builder to(Run run, String route) {
    return HttpRequest.newBuilder(route(run, route))
        .header("Authorization", "Bearer " + secret)
        .timeout(ANSWER);
  }

  /** A node's refusal becomes the gateway's own, unless it is about the link itself. */
  private InputStream call(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<InputStream> response =
        client.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
    int status = response.statusCode();
    if (status / 100 == 2) {
      return response.body();
    }
    try (InputStream body = response.body()) {
      JsonNode problem = Json.MAPPER.readTree(body.readNBytes(MAX_PROBLEM_BYTES));
      String detail = problem.path("detail").asString("");
      if (status == 401) {
        throw Problem.unavailable("the node does not accept the gateway's secret");
      }
      throw new Problem(status, problem.path("title").asString("node_failed"), detail);
    } catch (JacksonException e) {
      throw new IOException("the node answered " + status, e);
    }
  }
}
