package dev.cordon.executor.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.gate.Verdicts;
import dev.cordon.executor.proxy.Reply;
import dev.cordon.platform.document.Sizes;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.json.Lenient;
import dev.cordon.platform.secret.Masker;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.McpCall;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Stands between an agent and one MCP server. A message goes on as it was understood here, written
 * anew, so that the server cannot read another tool's name in it than the one that was decided.
 */
public final class ToolGate {
  private static final int MAX_SHOWN_CHARS = 32_000;
  private static final String CALL = "tools/call";

  /** A policy has rules for tools alone, so resources and prompts stay out of reach. */
  private static final Set<String> HARMLESS =
      Set.of(
          "initialize",
          "server/discover",
          "ping",
          "tools/list",
          "notifications/initialized",
          "notifications/cancelled");

  /** The server. */
  @FunctionalInterface
  interface Next {
    Reply send(ObjectNode message) throws IOException;
  }

  private record Waiting(JsonNode id, CompletableFuture<Verdicts.Verdict> verdict) {}

  private final String server;
  private final Masker masker;
  private final Function<McpCall, CompletableFuture<Verdicts.Verdict>> ask;
  private final Set<Waiting> waiting = ConcurrentHashMap.newKeySet();

  public ToolGate(
      String server, Masker masker, Function<McpCall, CompletableFuture<Verdicts.Verdict>> ask) {
    this.server = server;
    this.masker = masker;
    this.ask = ask;
  }

  /** Withdraws every call that waits for its decision. */
  public void withdraw() {
    waiting.forEach(call -> call.verdict().cancel(false));
  }

  Reply handle(HttpMethod method, InputStream body, Next next) throws IOException {
    if (!method.equals(HttpMethod.POST)) {
      return Rpc.reply(HttpResponseStatus.METHOD_NOT_ALLOWED);
    }
    byte[] bytes = body.readNBytes(Rpc.MAX_BYTES + 1);
    if (bytes.length > Rpc.MAX_BYTES
        || !(Lenient.parse(new String(bytes, UTF_8)) instanceof ObjectNode message)) {
      return Rpc.reply(
          Rpc.error(
              Json.MAPPER.createObjectNode(),
              Rpc.INVALID,
              "a message is one JSON object of at most " + Sizes.format(Rpc.MAX_BYTES)));
    }
    if (!message.has("method")) {
      return next.send(message.retain("jsonrpc", "id", "result", "error"));
    }
    message.retain("jsonrpc", "id", "method", "params");
    String name = Lenient.text(message.path("method"));
    if (name.equals(CALL)
        && message.has("id")
        && message.path("params") instanceof ObjectNode params) {
      Optional<String> refusal = decide(message.get("id"), params);
      return refusal.isEmpty()
          ? next.send(message)
          : Rpc.reply(Rpc.toolFailure(message, refusal.get()));
    }
    if (name.equals("notifications/cancelled")) {
      JsonNode cancelled = message.path("params").path("requestId");
      waiting.stream()
          .filter(call -> call.id().equals(cancelled))
          .forEach(call -> call.verdict().cancel(false));
    }
    if (HARMLESS.contains(name)) {
      return next.send(message);
    }
    return Rpc.isRequest(message)
        ? Rpc.reply(Rpc.error(message, Rpc.NO_SUCH_METHOD, "only a server's tools can be used"))
        : Rpc.reply(HttpResponseStatus.ACCEPTED);
  }

  private Optional<String> decide(JsonNode id, ObjectNode params) {
    params.retain(List.of("name", "arguments", "_meta"));
    String arguments =
        masker.mask(params.has("arguments") ? params.get("arguments").toString() : "{}");
    CompletableFuture<Verdicts.Verdict> asked =
        ask.apply(
            new McpCall(
                server,
                Excerpt.of(masker.mask(Lenient.text(params.path("name"))), 200),
                Excerpt.of(arguments, MAX_SHOWN_CHARS),
                arguments.length() > MAX_SHOWN_CHARS));
    Waiting call = new Waiting(id, asked);
    waiting.add(call);
    try {
      Verdicts.Verdict verdict = asked.join();
      return verdict.cleared()
          ? Optional.empty()
          : Optional.of("Cordon did not make this call: " + verdict.reason());
    } catch (CancellationException e) {
      return Optional.of("The call was withdrawn before its decision.");
    } finally {
      waiting.remove(call);
    }
  }
}
