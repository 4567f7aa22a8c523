package dev.cordon.gateway.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.SilenceLimit;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.node.CommandInputs;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.SandboxPath;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Calls the executor of a run's node, at the URL that the gateway's own settings give for it. */
public final class NodeLink {
  private static final int MAX_PROBLEM_BYTES = 16 * 1024;
  private static final int MAX_ANSWER_BYTES = 4 * 1024 * 1024;
  private static final Duration ANSWER = Duration.ofSeconds(45);
  private static final Duration UPLOAD = Duration.ofMinutes(30);

  private final Map<String, String> urls;
  private final Map<String, String> secrets;
  private final SSLContext tls;
  private final HttpClient client;

  /**
   * Refuses a secret that is weak or shared.
   *
   * @param secrets what each node takes from the gateway. A node can read its own, so no two share
   *     one.
   * @param tls knows whose certificates to trust
   */
  public NodeLink(Map<String, String> urls, Map<String, String> secrets, SSLContext tls) {
    secrets.forEach(
        (node, secret) -> {
          if (!secret.matches("[!-~]{16,}")
              || Collections.frequency(secrets.values(), secret) > 1) {
            throw new IllegalArgumentException(
                "cordon.node-secrets.%s must be 16 or more visible ASCII characters, and no other node's"
                    .formatted(node));
          }
        });
    this.urls = urls;
    this.secrets = secrets;
    this.tls = tls;
    client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(Duration.ofSeconds(5))
            .sslContext(tls)
            .build();
  }

  public void sendInputs(Run run, CommandInputs inputs) throws IOException, InterruptedException {
    send(run, "inputs", inputs.bytes());
  }

  /** Puts bytes to one of the node's routes for a run. */
  public void send(Run run, String route, byte[] bytes) throws IOException, InterruptedException {
    call(to(run, route).timeout(UPLOAD).PUT(HttpRequest.BodyPublishers.ofByteArray(bytes))).close();
  }

  /** Posts JSON to one of the node's routes for a run. The caller closes the answer. */
  public InputStream post(Run run, String route, byte[] bytes)
      throws IOException, InterruptedException {
    return call(
        to(run, route)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofByteArray(bytes)));
  }

  /** Gets JSON from one of the node's routes for a run. */
  public JsonNode ask(Run run, String route) throws IOException, InterruptedException {
    try (InputStream answer = new SilenceLimit(call(to(run, route).GET()), ANSWER)) {
      return Json.MAPPER.readTree(answer.readNBytes(MAX_ANSWER_BYTES));
    } catch (JacksonException e) {
      throw new IOException("the node's answer is not JSON", e);
    }
  }

  /** Gets one of the node's routes for a run, as it comes. The caller closes the stream. */
  public InputStream open(Run run, String route) throws IOException, InterruptedException {
    return call(to(run, route).GET());
  }

  /** The caller closes the stream. */
  public InputStream read(Run run, SandboxPath path) throws IOException, InterruptedException {
    return open(run, file(path));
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

  /** How to reach one of the routes of a run's node. */
  public Dial dial(Run run, String route) {
    String node = run.node().orElseThrow();
    String url = urls.get(node);
    String secret = secrets.get(node);
    if (url == null || secret == null) {
      throw Problem.unavailable(
          "the gateway needs the settings nodes.%s and node-secrets.%s".formatted(node, node));
    }
    return new Dial(URI.create(url + "/node/v1/runs/" + run.id() + "/" + route), secret, tls);
  }

  private HttpRequest.Builder to(Run run, String route) {
    Dial dial = dial(run, route);
    return HttpRequest.newBuilder(dial.uri())
        .header("Authorization", "Bearer " + dial.secret())
        .timeout(ANSWER);
  }

  @SuppressWarnings("UnusedException") // Its message is all that the caller can use.
  private HttpResponse<InputStream> send(HttpRequest request)
      throws IOException, InterruptedException {
    try {
      return client.send(request, HttpResponse.BodyHandlers.ofInputStream());
    } catch (SSLHandshakeException e) {
      throw Problem.unavailable(
          "the gateway does not trust the node's certificate; check node-ca: " + e.getMessage());
    } catch (ConnectException | HttpConnectTimeoutException e) {
      throw new IOException("the run's node cannot be reached", e);
    }
  }

  /** A node's refusal becomes the gateway's own, unless it is about the link itself. */
  private InputStream call(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<InputStream> response = send(request.build());
    int status = response.statusCode();
    if (status / 100 == 2) {
      return response.body();
    }
    try (InputStream body = new SilenceLimit(response.body(), ANSWER)) {
      JsonNode problem = Json.MAPPER.readTree(body.readNBytes(MAX_PROBLEM_BYTES));
      String detail = problem.path("detail").asString("");
      if (status == 401) {
        throw Problem.unavailable("the node does not accept the gateway's secret");
      }
      if (status < 400 || status > 599) {
        throw new IOException("the node answered " + status);
      }
      throw new Problem(status, problem.path("title").asString("node_failed"), detail);
    } catch (JacksonException e) {
      throw new IOException("the node answered " + status, e);
    }
  }
}
