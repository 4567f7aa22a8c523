package dev.cordon.system.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cordon.platform.json.Json;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;

/**
 * A model that follows scripts, over the streaming Messages API of Anthropic and Responses API of
 * OpenAI. A request follows the script whose name its conversation holds.
 */
public final class ScriptedModel implements AutoCloseable {
  public static final String KEY = "dummy-model-key-5f1c9a7e";

  /** What each answer reports: 100 tokens of new input, 20 from the cache, and 7 of output. */
  public static final int TOKENS_A_TURN = 127;

  /** One answer. */
  public sealed interface Step {}

  /** Ends the turn with a message. */
  public record Say(String text) implements Step {}

  /** Calls a tool. Text as its input is a free-form call, which only the Responses API has. */
  public record Call(String tool, Object input) implements Step {}

  /** Answers this request, and every later one, with an error. */
  public record Fail(int status, String type, String message) implements Step {}

  /** The answers for one conversation, and its requests so far. */
  public static final class Script {
    private final String name;
    private final java.util.concurrent.BlockingQueue<Step> steps = new LinkedBlockingQueue<>();
    private final List<JsonNode> requests = new CopyOnWriteArrayList<>();
    private volatile Fail failure;

    private Script(String name) {
      this.name = name;
    }

    public String prompt() {
      return "Make the test pass. " + name;
    }

    /** Adds answers. A request that finds none waits for one. */
    public Script then(Step... more) {
      failure = null;
      steps.addAll(List.of(more));
      return this;
    }

    public List<JsonNode> requests() {
      return requests;
    }

    /** A request as text, counted from 0, once it has come. */
    public String request(int number) {
      Wait.until("the model has request " + number, () -> requests.size() > number);
      return requests.get(number).toString();
    }

    public String lastRequest() {
      return request(requests.size() - 1);
    }

    /** Only the newest request is answered, since the CLI that made an older one is gone. */
    private Step next(JsonNode request) throws InterruptedException {
      requests.add(request);
      int number = requests.size();
      while (failure == null && requests.size() == number) {
        Step step = steps.poll();
        if (step instanceof Fail fail) {
          failure = fail;
        } else if (step != null) {
          return step;
        }
        Thread.sleep(10);
      }
      return failure != null ? failure : new Fail(499, "superseded", "a newer request has come");
    }
  }

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Script> scripts = new CopyOnWriteArrayList<>();
  private final AtomicInteger ids = new AtomicInteger();

  public ScriptedModel() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
  }

  public Script script(Step... steps) {
    return scriptFor("script-" + UUID.randomUUID(), steps);
  }

  /** For the conversations that hold these words. */
  public Script scriptFor(String words, Step... steps) {
    Script script = new Script(words).then(steps);
    scripts.add(script);
    return script;
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      boolean anthropic = path.equals("/v1/messages");
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      String key = exchange.getRequestHeaders().getFirst(anthropic ? "x-api-key" : "Authorization");
      Optional<Script> script = scripts.stream().filter(it -> body.contains(it.name)).findFirst();
      Step step;
      if (!(anthropic ? KEY : "Bearer " + KEY).equals(key)) {
        step = new Fail(401, "authentication_error", "invalid key: " + key);
      } else if (script.isEmpty() || !(anthropic || path.equals("/v1/responses"))) {
        step = new Fail(404, "not_found_error", "no script for this request to " + path);
      } else {
        step = script.get().next(Json.MAPPER.readTree(body));
      }
      if (step instanceof Fail fail) {
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.getResponseHeaders().set("x-should-retry", "false");
        exchange.sendResponseHeaders(fail.status(), 0);
        exchange
            .getResponseBody()
            .write(
                Json.bytes(
                    Map.of(
                        "type",
                        "error",
                        "error",
                        Map.of("type", fail.type(), "message", fail.message()))));
        return;
      }
      exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
      exchange.sendResponseHeaders(200, 0);
      for (Map<String, Object> event : anthropic ? messageEvents(step) : responseEvents(step)) {
        String text =
            "event: "
                + event.get("type")
                + "\ndata: "
                + Json.MAPPER.writeValueAsString(event)
                + "\n\n";
        exchange.getResponseBody().write(text.getBytes(UTF_8));
        exchange.getResponseBody().flush();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private List<Map<String, Object>> messageEvents(Step step) {
    int id = ids.incrementAndGet();
    Map<String, Object> block = Map.of("type", "text", "text", "");
    Map<String, Object> delta;
    if (step instanceof Call call) {
      block =
          Map.of("type", "tool_use", "id", "toolu_" + id, "name", call.tool(), "input", Map.of());
      delta =
          Map.of(
              "type",
              "input_json_delta",
              "partial_json",
              Json.MAPPER.writeValueAsString(call.input()));
    } else {
      delta = Map.of("type", "text_delta", "text", ((Say) step).text());
    }
    Map<String, Object> usage =
        Map.of(
            "input_tokens",
            60,
            "cache_creation_input_tokens",
            40,
            "cache_read_input_tokens",
            20,
            "output_tokens",
            1);
    return List.of(
        Map.of(
            "type",
            "message_start",
            "message",
            Map.of(
                "id",
                "msg_" + id,
                "type",
                "message",
                "role",
                "assistant",
                "model",
                "scripted",
                "content",
                List.of(),
                "usage",
                usage)),
        Map.of("type", "content_block_start", "index", 0, "content_block", block),
        Map.of("type", "content_block_delta", "index", 0, "delta", delta),
        Map.of("type", "content_block_stop", "index", 0),
        Map.of(
            "type",
            "message_delta",
            "delta",
            Map.of("stop_reason", step instanceof Call ? "tool_use" : "end_turn"),
            "usage",
            Map.of("output_tokens", 7)),
        Map.of("type", "message_stop"));
  }

  private List<Map<String, Object>> responseEvents(Step step) {
    int id = ids.incrementAndGet();
    Map<String, Object> item;
    if (step instanceof Call call) {
      item =
          call.input() instanceof String text
              ? Map.of(
                  "type",
                  "custom_tool_call",
                  "call_id",
                  "call_" + id,
                  "name",
                  call.tool(),
                  "input",
                  text)
              : Map.of(
                  "type",
                  "function_call",
                  "call_id",
                  "call_" + id,
                  "name",
                  call.tool(),
                  "arguments",
                  Json.MAPPER.writeValueAsString(call.input()));
    } else {
      item =
          Map.of(
              "type",
              "message",
              "id",
              "msg_" + id,
              "role",
              "assistant",
              "content",
              List.of(Map.of("type", "output_text", "text", ((Say) step).text())));
    }
    Map<String, Object> usage =
        Map.of(
            "input_tokens",
            120,
            "input_tokens_details",
            Map.of("cached_tokens", 20),
            "output_tokens",
            7,
            "total_tokens",
            TOKENS_A_TURN);
    return List.of(
        Map.of("type", "response.created", "response", Map.of("id", "resp_" + id)),
        Map.of("type", "response.output_item.done", "output_index", 0, "item", item),
        Map.of(
            "type", "response.completed", "response", Map.of("id", "resp_" + id, "usage", usage)));
  }
}
