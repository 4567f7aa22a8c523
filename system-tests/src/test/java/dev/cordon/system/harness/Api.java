package dev.cordon.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;

/**
 * A client of the HTTP API, which holds every exchange to the {@link Contract}. Bodies are given as
 * text, or as maps to be sent as JSON.
 */
public final class Api {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  private static final Set<String> ENDS =
      Set.of("delivered", "unchanged", "rejected", "failed", "cancelled", "expired");

  /** An answer. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Answer(int status, String type, byte[] bytes) {
    public String text() {
      return new String(bytes, UTF_8);
    }

    public JsonNode json() {
      return Json.MAPPER.readTree(bytes);
    }

    public List<JsonNode> lines() {
      return text().lines().filter(line -> !line.isEmpty()).map(Json.MAPPER::readTree).toList();
    }

    public Answer expect(int expected) {
      assertThat(status).as("%s", text()).isEqualTo(expected);
      return this;
    }

    /** The detail of a problem document with the expected status. */
    public String problem(int expected) {
      assertThat(expect(expected).type).startsWith("application/problem+json");
      return json().get("detail").asString();
    }
  }

  private final UnaryOperator<String> serverOfPath;
  private final String token;
  private final HttpClient client;
  private final boolean checked;

  public Api(UnaryOperator<String> serverOfPath, String token) {
    this(serverOfPath, token, CLIENT);
  }

  public Api(UnaryOperator<String> serverOfPath, String token, HttpClient client) {
    this(serverOfPath, token, client, true);
  }

  private Api(
      UnaryOperator<String> serverOfPath, String token, HttpClient client, boolean checked) {
    this.checked = checked;
    this.client = client;
    this.serverOfPath = serverOfPath;
    this.token = token;
  }

  public Api withToken(String other) {
    return new Api(serverOfPath, other, client, checked);
  }

  /** For benchmarks, which must not time the validator. */
  public Api unchecked() {
    return new Api(serverOfPath, token, client, false);
  }

  public Answer get(String path) {
    return send("GET", path, "");
  }

  public Answer post(String path, Object body) {
    return send("POST", path, body);
  }

  public Answer send(String method, String path, Object body) {
    byte[] bytes =
        body instanceof byte[] raw
            ? raw
            : body instanceof String text ? text.getBytes(UTF_8) : Json.bytes(body);
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(serverOfPath.apply(path) + path))
            .timeout(Duration.ofMinutes(2))
            // What curl sends unless told otherwise.
            .header("Content-Type", "application/x-www-form-urlencoded")
            .method(method, HttpRequest.BodyPublishers.ofByteArray(bytes));
    if (!token.isEmpty()) {
      request.header("Authorization", "Bearer " + token);
    }
    try {
      HttpResponse<byte[]> response =
          client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
      Answer answer =
          new Answer(
              response.statusCode(),
              response.headers().firstValue("Content-Type").orElse(""),
              response.body());
      if (checked) {
        Contract.hold(method, path, bytes, answer);
      }
      return answer;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  /** Submits a task, and returns its run's id. */
  public String submit(Object task) {
    return post("/v1/runs", task).expect(201).json().get("id").asString();
  }

  public JsonNode run(String id) {
    return get("/v1/runs/" + id).expect(200).json();
  }

  /** Waits for a state, and fails at once if the run ends in another. */
  public JsonNode await(String id, String state) {
    JsonNode run =
        Wait.until(
            id + " is " + state,
            () -> run(id),
            now ->
                now.get("state").asString().equals(state)
                    || ENDS.contains(now.get("state").asString()));
    assertThat(run.get("state").asString()).as("%s", run).isEqualTo(state);
    return run;
  }

  /** Waits until the run has ended in a state and has been cleaned up. */
  public JsonNode awaitClosed(String id, String state) {
    await(id, state);
    return Wait.until(id + " is closed", () -> run(id), run -> run.get("cleaned").asBoolean());
  }

  /** Runs a command to its end. */
  public JsonNode exec(String id, String command) {
    return exec(id, Map.of("command", command));
  }

  public JsonNode exec(String id, Map<String, ?> request) {
    return post("/v1/runs/" + id + "/commands", request).expect(200).json();
  }

  /** Requests a command without waiting for it. */
  public void begin(String id, String commandId, String command) {
    Answer answer =
        post(
            "/v1/runs/" + id + "/commands",
            Map.of("id", commandId, "command", command, "wait", false));
    assertThat(answer.status()).as("%s", answer.text()).isIn(200, 202);
  }

  public JsonNode command(String id, String commandId) {
    return get("/v1/runs/" + id + "/commands/" + commandId).expect(200).json();
  }

  public JsonNode awaitCommand(String id, String commandId, String state) {
    return Wait.until(
        commandId + " is " + state,
        () -> command(id, commandId),
        command -> command.get("state").asString().equals(state));
  }

  public void finish(String id) {
    post("/v1/runs/" + id + "/finish", "").expect(200);
  }

  public void cancel(String id) {
    post("/v1/runs/" + id + "/cancel", "").expect(200);
  }

  /** Waits for the run's next pending approval. */
  public JsonNode pending(String id) {
    return Wait.until(
            id + " has an approval",
            () -> get("/v1/approvals?state=pending&run=" + id).expect(200).json().get("items"),
            items -> !items.isEmpty())
        .get(0);
  }

  public Answer decide(JsonNode approval, String decision, String comment) {
    return post(
        "/v1/approvals/" + approval.get("id").asString() + "/decision",
        Map.of(
            "decision", decision, "digest", approval.get("digest").asString(), "comment", comment));
  }

  public void approveNext(String id) {
    decide(pending(id), "approve", "").expect(200);
  }

  public List<JsonNode> events(String id) {
    return get("/v1/evidence/" + id + "/events").expect(200).lines();
  }

  public List<String> eventTypes(String id) {
    return events(id).stream().map(event -> event.get("type").asString()).toList();
  }
}
