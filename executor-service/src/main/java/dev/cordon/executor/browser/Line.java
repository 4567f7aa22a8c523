package dev.cordon.executor.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.sandbox.Connection;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.wire.HttpReader;
import dev.cordon.platform.duty.Threads;
import dev.cordon.platform.json.Json;
import dev.cordon.schemas.run.Browsing;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameEncoder;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A WebSocket to the DevTools port, which carries JSON. Every size and wait on it is bounded. */
final class Line implements AutoCloseable {
  /** Room for the largest screenshot, as base64. */
  private static final int MAX_MESSAGE_BYTES = 12 << 20;

  private static final int MAX_DOCUMENT_BYTES = 1 << 20;
  private static final String UPGRADE =
      "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n";
  private static final String END = "";

  private final Connection connection;
  private final EmbeddedChannel encoder = new EmbeddedChannel(new WebSocket13FrameEncoder(true));
  private final BlockingQueue<String> arrived = new ArrayBlockingQueue<>(1);
  private final Thread reader = Threads.named("devtools").newThread(this::read);
  private boolean ended;

  private Line(Connection connection) {
    this.connection = connection;
  }

  /** Gets one of the port's JSON documents. */
  static JsonNode get(Sandbox sandbox, String path, Deadline deadline) throws IOException {
    try (Connection connection = connect(sandbox, deadline);
        HttpReader answer = HttpReader.ofResponses(connection.input(), () -> false)) {
      ask(connection, answer, path, "", 200);
      return parse(new String(answer.body().readNBytes(MAX_DOCUMENT_BYTES), UTF_8));
    }
  }

  /** Opens the line to the browser as a whole. */
  static Line open(Sandbox sandbox, Deadline deadline) throws IOException {
    String url = get(sandbox, "/json/version", deadline).path("webSocketDebuggerUrl").asString("");
    Matcher path = Pattern.compile("/devtools/browser[\\w/-]{0,100}$").matcher(url);
    if (!path.find()) {
      throw new IOException("what listens on its port is not Chromium");
    }
    byte[] nonce = new byte[16];
    ThreadLocalRandom.current().nextBytes(nonce);
    Line line = new Line(connect(sandbox, deadline));
    try (HttpReader answer = HttpReader.ofResponses(line.connection.input(), () -> false)) {
      ask(
          line.connection,
          answer,
          path.group(),
          UPGRADE.formatted(Base64.getEncoder().encodeToString(nonce)),
          101);
    } catch (IOException e) {
      line.close();
      throw e;
    }
    line.reader.start();
    return line;
  }

  void send(Map<String, Object> message) throws IOException {
    encoder.writeOutbound(new TextWebSocketFrame(Unpooled.wrappedBuffer(Json.bytes(message))));
    for (ByteBuf part = encoder.readOutbound(); part != null; part = encoder.readOutbound()) {
      byte[] bytes = ByteBufUtil.getBytes(part);
      part.release();
      connection.output().write(bytes);
    }
    connection.output().flush();
  }

  /** The next message, unless the time runs out first. */
  Optional<JsonNode> receive(Deadline deadline) throws IOException, InterruptedException {
    if (deadline.isPast()) {
      return Optional.empty();
    }
    String text = ended ? END : arrived.poll(deadline.left().toNanos(), TimeUnit.NANOSECONDS);
    ended = END.equals(text);
    if (ended) {
      throw new IOException("it closed the connection, or sent a message of over 12 MiB");
    }
    return text == null ? Optional.empty() : Optional.of(parse(text));
  }

  @Override
  public void close() {
    connection.close();
    reader.interrupt();
    encoder.finishAndReleaseAll();
  }

  private void read() {
    EmbeddedChannel decoder =
        new EmbeddedChannel(
            new WebSocket13FrameDecoder(false, false, MAX_MESSAGE_BYTES),
            new WebSocketFrameAggregator(MAX_MESSAGE_BYTES));
    try {
      relay(decoder);
      arrived.put(END);
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    } finally {
      decoder.finishAndReleaseAll();
    }
  }

  private void relay(EmbeddedChannel decoder) throws InterruptedException {
    byte[] piece = new byte[1 << 16];
    try {
      for (int count; (count = connection.input().read(piece)) >= 0; ) {
        decoder.writeInbound(Unpooled.copiedBuffer(piece, 0, count));
        for (Object frame; (frame = decoder.readInbound()) != null; ) {
          String text = frame instanceof TextWebSocketFrame whole ? whole.text() : END;
          ReferenceCountUtil.release(frame);
          if (text.equals(END)) {
            return;
          }
          arrived.put(text);
        }
      }
    } catch (IOException | io.netty.handler.codec.CodecException expected) {
      // The receiver is told that the line has ended.
    }
  }

  /** A connection has no time-outs of its own, so it is closed at the deadline. */
  private static Connection connect(Sandbox sandbox, Deadline deadline) throws IOException {
    Connection connection = sandbox.connect(Browsing.PORT);
    CompletableFuture.delayedExecutor(deadline.left().toNanos(), TimeUnit.NANOSECONDS)
        .execute(connection::close);
    return connection;
  }

  private static void ask(
      Connection connection, HttpReader answer, String path, String headers, int status)
      throws IOException {
    String head = "GET " + path + " HTTP/1.1\r\nHost: localhost\r\n" + headers + "\r\n";
    connection.output().write(head.getBytes(UTF_8));
    connection.output().flush();
    if (!(answer.head().orElse(null) instanceof HttpResponse response)
        || response.status().code() != status) {
      throw new IOException("what listens on its port is not Chromium");
    }
  }

  private static JsonNode parse(String text) throws IOException {
    try {
      return Json.MAPPER.readTree(text);
    } catch (JacksonException e) {
      throw new IOException("its answer is not JSON", e);
    }
  }
}
