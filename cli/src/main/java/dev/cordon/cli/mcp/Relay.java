package dev.cordon.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.terminal.Terminal;
import dev.cordon.platform.duty.Threads;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/**
 * Posts each line of input to the server's MCP route, and writes each answer as a line. Requests go
 * side by side, so one that waits for a person holds up no other, and none is ever sent twice.
 */
public final class Relay {
  /** Over the server's own limit, so that its refusal of a long message can carry the id. */
  private static final int MAX_LINE_BYTES = 32 * 1024 * 1024;

  private static final int MOST_CALLS = 64;
  private static final int PARSE_ERROR = -32700;
  private static final int INVALID_REQUEST = -32600;
  private static final int SERVER_ERROR = -32000;

  private final Api api;
  private final String route;
  private final Terminal terminal;
  private final Semaphore room = new Semaphore(MOST_CALLS);
  private final Set<String> awaited = ConcurrentHashMap.newKeySet();
  private final ExecutorService callers = Executors.newCachedThreadPool(Threads.named("mcp"));
  private volatile String version = "";

  public Relay(Api api, String route, Terminal terminal) {
    this.api = api;
    this.route = route;
    this.terminal = terminal;
  }

  /** Returns when the input has ended and every request has had its answer. */
  public void run() throws IOException {
    InputStream in = new BufferedInputStream(terminal.in());
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = 0; next >= 0; ) {
      next = in.read();
      if (next < 0 || next == '\n') {
        take(line.toByteArray());
        line = new ByteArrayOutputStream();
      } else if (line.size() <= MAX_LINE_BYTES) {
        line.write(next);
      }
    }
    room.acquireUninterruptibly(MOST_CALLS);
    callers.shutdown();
  }

  private void take(byte[] line) {
    if (line.length > MAX_LINE_BYTES) {
      write(error(Json.NULL, INVALID_REQUEST, "the line is over " + MAX_LINE_BYTES + " bytes"));
      return;
    }
    if (new String(line, UTF_8).isBlank()) {
      return;
    }
    Json message;
    try {
      message = Json.parse(line);
    } catch (Problem notJson) {
      write(error(Json.NULL, PARSE_ERROR, "each line must be one JSON-RPC message"));
      return;
    }
    if (!message.has("method")) {
      write(error(message.get("id"), INVALID_REQUEST, "a message is an object with a 'method'"));
    } else if (message.has("id")) {
      room.acquireUninterruptibly();
      awaited.add(message.get("id").toString());
      callers.execute(() -> call(message, line));
    } else if (message.text("method").equals("notifications/cancelled")) {
      // The server keeps no session, so this is the only notification that means anything.
      awaited.remove(message.get("params").get("requestId").toString());
    }
  }

  private void call(Json request, byte[] bytes) {
    try {
      Json answer = answerTo(request, bytes);
      if (awaited.remove(request.get("id").toString())) {
        write(answer);
      }
    } finally {
      room.release();
    }
  }

  private Json answerTo(Json request, byte[] bytes) {
    Map<String, String> headers = new HashMap<>();
    headers.put("Accept", "application/json, text/event-stream");
    if (!version.isEmpty()) {
      headers.put("MCP-Protocol-Version", version);
    }
    try {
      Json answer = api.postOnce(route, bytes, headers);
      if (request.text("method").equals("initialize")) {
        version = answer.get("result").text("protocolVersion");
      }
      return answer;
    } catch (Problem problem) {
      return error(request.get("id"), SERVER_ERROR, problem.getMessage());
    }
  }

  private static Json error(Json id, int code, String message) {
    return Json.object()
        .with("jsonrpc", "2.0")
        .with("id", id)
        .with("error", Json.object().with("code", code).with("message", message));
  }

  private synchronized void write(Json message) {
    terminal.out().line(message.toString()).flush();
  }
}
