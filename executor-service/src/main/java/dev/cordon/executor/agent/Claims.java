package dev.cordon.executor.agent;

import dev.cordon.platform.json.Json;
import dev.cordon.schemas.avro.Claim;
import dev.cordon.schemas.avro.ClaimedFile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Reads an agent's account out of its last message. */
final class Claims {
  /** At four bytes a character, a claim still fits an event. */
  static final int MAX_CHARS = 40_000;

  private static final int MAX_TRIES = 200;

  private Claims() {}

  static Optional<Claim> of(String message) {
    String text = message.substring(Math.max(0, message.length() - MAX_CHARS));
    int tries = 0;
    for (int at = text.lastIndexOf('{');
        at >= 0 && tries++ < MAX_TRIES;
        at = text.lastIndexOf('{', at - 1)) {
      JsonNode account = valueAt(text.substring(at));
      if (account.path("summary").isString() && account.has("files")) {
        return Optional.of(
            new Claim(
                account.path("summary").asString(),
                files(account.path("files")),
                texts(account.path("still_failing")),
                texts(account.path("not_verified")),
                account.has("still_failing") && account.has("not_verified")));
      }
    }
    return Optional.of(text.strip())
        .filter(it -> !it.isEmpty())
        .map(it -> Claim.newBuilder().setSummary(it).build());
  }

  private static JsonNode valueAt(String text) {
    try {
      return Json.MAPPER
          .reader()
          .without(tools.jackson.databind.DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .readTree(text);
    } catch (JacksonException e) {
      return MissingNode.getInstance();
    }
  }

  private static List<ClaimedFile> files(JsonNode files) {
    if (files.isObject()) {
      return files
          .propertyStream()
          .map(file -> new ClaimedFile(file.getKey(), text(file.getValue())))
          .toList();
    }
    return files
        .valueStream()
        .map(
            file ->
                file.isObject()
                    ? new ClaimedFile(text(file.path("path")), text(file.path("why")))
                    : new ClaimedFile(text(file), ""))
        .toList();
  }

  /** What is not a list is one item, so that no admission is lost. */
  private static List<String> texts(JsonNode list) {
    return (list.isArray() ? list.valueStream() : Stream.of(list))
        .map(Claims::text)
        .filter(it -> !it.isBlank())
        .toList();
  }

  private static String text(JsonNode value) {
    return value.isString()
        ? value.asString()
        : value.isNull() || value.isMissingNode() ? "" : value.toString();
  }
}
