package dev.cordon.executor.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.proxy.Reply;
import dev.cordon.executor.sandbox.Connection;
import dev.cordon.executor.wire.HttpReader;
import dev.cordon.executor.wire.HttpWriter;
import dev.cordon.platform.document.Sizes;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.json.Lenient;
import dev.cordon.platform.secret.Masker;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Offers over HTTP an MCP server that speaks lines of JSON on its standard input and output. */
public final class StdioServer {
  /** The server's process. */
  public interface Program {
    /** Writes to its input, and starts it first if need be. */
    void feed(byte[] bytes) throws IOException;

    void kill(String reason);
  }

  private final ToolGate gate;
  private final Masker masker;
  private final Program program;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private final AtomicLong ids = new AtomicLong();
  private final Map<Long, CompletableFuture<ObjectNode>> answers = new ConcurrentHashMap<>();
  private final CompletableFuture<String> ended = new CompletableFuture<>();

  public StdioServer(ToolGate gate, Masker masker, Program program) {
    this.gate = gate;
    this.masker = masker;
    this.program = program;
  }

  /** Serves a connection, and closes it. */
  public void serve(Connection client) {
    try (client;
        HttpReader reader = HttpReader.ofRequests(client.input())) {
      for (Optional<HttpMessage> head = reader.head(); head.isPresent(); head = reader.head()) {
        Reply reply = gate.handle(((HttpRequest) head.get()).method(), reader.body(), this::send);
        try (InputStream body = reply.body()) {
          HttpWriter.ofResponses(client.output(), () -> false).write(reply.head(), body);
        }
      }
    } catch (IOException expected) {
      // The client has gone.
    }
  }

  /** Takes the server's standard output. */
  public void output(byte[] bytes) {
    for (byte next : bytes) {
      if (next == '\n') {
        heard(Lenient.parse(masker.mask(line.toString(UTF_8))));
        line.reset();
      } else if (line.size() < Rpc.MAX_BYTES) {
        line.write(next);
      } else {
        program.kill("it wrote a message of more than " + Sizes.format(Rpc.MAX_BYTES));
        return;
      }
    }
  }

  /** The server will answer nothing more. */
  public void ended(String why) {
    ended.complete(why);
    answers.values().forEach(answer -> answer.complete(Json.MAPPER.createObjectNode()));
  }

  /** What a server asks or announces by itself has nowhere to go, and is dropped. */
  private void heard(JsonNode message) {
    if (message instanceof ObjectNode answer && !answer.has("method")) {
      Optional.ofNullable(answers.get(answer.path("id").asLong(0)))
          .ifPresent(it -> it.complete(answer));
    }
  }

  /** Requests get ids of ours, since a client that connects again counts from the start. */
  private Reply send(ObjectNode message) throws IOException {
    if (!Rpc.isRequest(message)) {
      if (!message.path("params").has("requestId")) {
        write(message);
      }
      return Rpc.reply(HttpResponseStatus.ACCEPTED);
    }
    long id = ids.incrementAndGet();
    CompletableFuture<ObjectNode> answer = new CompletableFuture<>();
    answers.put(id, answer);
    try {
      if (!ended.isDone()) {
        write(withoutQuestions(message.deepCopy().put("id", id)));
        if (answer.join().has("id")) {
          return Rpc.reply(answer.join().set("id", message.get("id")));
        }
      }
      return Rpc.reply(Rpc.error(message, Rpc.BROKEN, ended.join()));
    } catch (IOException e) {
      return Rpc.reply(
          Rpc.error(
              message, Rpc.BROKEN, ended.getNow("the server takes no input: " + e.getMessage())));
    } finally {
      answers.remove(id);
    }
  }

  /** So that the server waits for no answer of the client's. */
  private static ObjectNode withoutQuestions(ObjectNode request) {
    if (Lenient.text(request.path("method")).equals("initialize")
        && request.path("params") instanceof ObjectNode params) {
      params.putObject("capabilities");
    }
    return request;
  }

  private void write(JsonNode message) throws IOException {
    program.feed((message + "\n").getBytes(UTF_8));
  }
}
