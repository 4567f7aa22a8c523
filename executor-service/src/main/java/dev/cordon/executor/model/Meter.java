package dev.cordon.executor.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.json.Lenient;
import dev.cordon.schemas.avro.TokenUsage;
import java.io.ByteArrayOutputStream;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * Reads the tokens, and any error, out of one answer as it passes: server-sent events or one JSON
 * value, from the Messages, Responses or Chat Completions API.
 */
final class Meter {
  /** The last event of the Responses API repeats the whole answer. */
  private static final int MAX_HELD_BYTES = 16 << 20;

  private final boolean events;
  private final ByteArrayOutputStream held = new ByteArrayOutputStream();
  private long input;
  private long cacheWrites;
  private long cached;
  private long output;
  private JsonNode error = MissingNode.getInstance();

  Meter(boolean events) {
    this.events = events;
  }

  void read(byte[] piece, boolean last) {
    for (byte next : piece) {
      if (events && next == '\n') {
        take();
      } else if (held.size() < MAX_HELD_BYTES) {
        held.write(next);
      }
    }
    if (last) {
      take();
    }
  }

  TokenUsage tokens() {
    return new TokenUsage(input + cacheWrites, cached, output);
  }

  /** The error that the answer held, if any. */
  JsonNode error() {
    return error;
  }

  private void take() {
    String text = held.toString(UTF_8);
    held.reset();
    if ((events && !text.startsWith("data:"))
        || !(text.contains("\"usage\"") || text.contains("\"error\""))) {
      return;
    }
    JsonNode value = Lenient.parse(events ? text.substring("data:".length()) : text);
    for (JsonNode part : List.of(value, value.path("message"), value.path("response"))) {
      count(part.path("usage"));
      if (part.hasNonNull("error")) {
        error = part.path("error");
      } else if (Lenient.text(part.path("type")).equals("error")) {
        error = part;
      }
    }
  }

  /** Each report is a running total, and may leave out what has not changed. */
  private void count(JsonNode usage) {
    // OpenAI counts cached tokens within the input, and Anthropic beside it.
    long within =
        number(usage, "/input_tokens_details/cached_tokens")
            + number(usage, "/prompt_tokens_details/cached_tokens");
    input =
        Math.max(
            input,
            Math.max(number(usage, "/input_tokens"), number(usage, "/prompt_tokens")) - within);
    cacheWrites = Math.max(cacheWrites, number(usage, "/cache_creation_input_tokens"));
    cached = Math.max(cached, Math.max(within, number(usage, "/cache_read_input_tokens")));
    output =
        Math.max(
            output, Math.max(number(usage, "/output_tokens"), number(usage, "/completion_tokens")));
  }

  private static long number(JsonNode usage, String pointer) {
    return Math.max(0, usage.at(pointer).asInt(0));
  }
}
