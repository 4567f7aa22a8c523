package dev.cordon.gateway.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.http.Problem;
import dev.cordon.platform.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The Connect protocol's streams, in JSON. Each message follows a byte of flags and its length in
 * four; an answer's last one says how the call ended.
 */
public final class Envelopes {
  /** The most that one message of a request may take. */
  public static final int MAX_BYTES = 1 << 20;

  private static final int HEAD_BYTES = 5;
  private static final int END = 2;

  private Envelopes() {}

  /** Writes an answer. Each message leaves at once. */
  public record Writer(OutputStream out) {
    public void send(Object message) throws IOException {
      write(0, message);
    }

    public void end() throws IOException {
      write(END, Map.of());
    }

    public void fail(Problem problem) throws IOException {
      write(END, Map.of("error", error(problem)));
    }

    private void write(int flags, Object message) throws IOException {
      byte[] json = Json.bytes(message);
      out.write(
          ByteBuffer.allocate(HEAD_BYTES + json.length)
              .put((byte) flags)
              .putInt(json.length)
              .put(json)
              .array());
      out.flush();
    }
  }

  /** A request's next message, unless it has no more. */
  public static Optional<JsonNode> read(InputStream in) throws IOException {
    ByteBuffer head = ByteBuffer.wrap(in.readNBytes(HEAD_BYTES));
    if (!head.hasRemaining()) {
      return Optional.empty();
    }
    if (head.remaining() < HEAD_BYTES || head.get() != 0) {
      throw Problem.badInput("the body is not a Connect stream without compression");
    }
    long length = Integer.toUnsignedLong(head.getInt());
    if (length > MAX_BYTES) {
      throw Problem.tooLarge(MAX_BYTES);
    }
    byte[] json = in.readNBytes((int) length);
    if (json.length < length) {
      throw Problem.badInput("the body ends inside a message");
    }
    return Optional.of(parse(json));
  }

  /** Reads a message. The error repeats none of it, since it may hold keys. */
  @SuppressWarnings("UnusedException")
  public static JsonNode parse(byte[] json) {
    try {
      if (Json.MAPPER.readTree(json.length == 0 ? "{}".getBytes(UTF_8) : json)
          instanceof ObjectNode message) {
        return message;
      }
      throw Problem.badInput("a message is one JSON object");
    } catch (JacksonException e) {
      throw Problem.badInput("the message is not JSON");
    }
  }

  /** The SDKs take "unavailable" for a sandbox that is gone, so a busy server is "aborted". */
  public static Map<String, String> error(Problem problem) {
    String code =
        switch (problem.status()) {
          case 400, 405, 413, 415 -> "invalid_argument";
          case 401 -> "unauthenticated";
          case 403 -> "permission_denied";
          case 404, 410 -> "not_found";
          case 408, 504 -> "deadline_exceeded";
          case 409 -> "failed_precondition";
          case 429, 507 -> "resource_exhausted";
          case 501 -> "unimplemented";
          case 502 -> "unavailable";
          case 503 -> "aborted";
          default -> "internal";
        };
    return Map.of(
        "code",
        problem.title().equals("already_exists") ? problem.title() : code,
        "message",
        problem.detail());
  }
}
