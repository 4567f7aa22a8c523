package dev.cordon.executor.model;

import dev.cordon.platform.json.Lenient;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.Failure;
import java.io.IOException;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Names what went wrong at a model's endpoint. */
record Troubles(String host, String secret) {

  private static final Pattern NO_CREDIT =
      Pattern.compile("(?i)insufficient_quota|billing|credit balance|usage.limit");

  /** For an answer with an error's status, or with an error in its stream. */
  Failure of(int status, JsonNode error) {
    String message = error.isString() ? error.asString() : Lenient.text(error.path("message"));
    String said =
        " ("
            + (status >= 300 ? "HTTP " + status : "in its answer")
            + (message.isEmpty() ? "" : ": " + Excerpt.of(message, 300))
            + ")";
    if (status == 402 || NO_CREDIT.matcher(error.toString()).find()) {
      return new Failure("budget_spent", host + " says that the account has no credit left" + said);
    }
    if (status == 401 || status == 403) {
      return new Failure(
          "model_key_refused",
          "%s refused the key %s%s. Store another with: cordon secret set %s"
              .formatted(host, secret, said, secret));
    }
    if (status == 429 || error.toString().contains("rate_limit")) {
      return new Failure(
          "model_rate_limited", host + " is limiting this key's rate" + said + ". Try again later");
    }
    return status >= 400 && status < 500
        ? new Failure(
            "model_refused",
            host + " refused the request" + said + ". Check the profile's model and base_url")
        : new Failure("model_unavailable", host + " could not answer" + said + ". Try again later");
  }

  Failure of(IOException broken) {
    return new Failure(
        "model_unavailable",
        "the connection to %s failed (%s). Check the profile's base_url and the node's network"
            .formatted(host, Excerpt.of(String.valueOf(broken.getMessage()), 300)));
  }
}
