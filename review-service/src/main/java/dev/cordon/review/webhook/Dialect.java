package dev.cordon.review.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.config.SecretFile;
import dev.cordon.platform.json.Json;
import dev.cordon.review.markup.Markup;
import dev.cordon.review.rest.Signatures;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** How one kind of tracker signs and words its webhooks. A header that is absent reads as empty. */
public enum Dialect {
  github,
  gitlab,
  jira;

  private static final long TOLERANCE_SECONDS = 300;
  private static final String FORM = "payload=";

  /** Whether a request comes from someone who holds the secret. */
  public boolean isAuthentic(
      SecretFile secret, UnaryOperator<String> header, byte[] body, Instant now) {
    if (this != gitlab) {
      String name = this == github ? "X-Hub-Signature-256" : "X-Hub-Signature";
      return Signatures.match(header.apply(name), Signatures.ofBody(secret, body));
    }
    if (!Signatures.isSigningKey(secret)) {
      return Signatures.match(header.apply("X-Gitlab-Token"), secret.text());
    }
    String time = header.apply("webhook-timestamp");
    String expected = Signatures.standard(secret, header.apply("webhook-id"), time, body);
    return time.matches("\\d{1,12}")
        && Math.abs(now.getEpochSecond() - Long.parseLong(time)) <= TOLERANCE_SECONDS
        && Stream.of(header.apply("webhook-signature").split(" ", -1))
            .anyMatch(given -> Signatures.match(given, expected));
  }

  /** Nothing, if the body is not a JSON object. */
  public Optional<Heard> read(UnaryOperator<String> header, byte[] body) {
    return parse(body)
        .map(
            payload ->
                switch (this) {
                  case github -> GitHubEvents.read(header.apply("X-GitHub-Event"), payload);
                  case gitlab -> GitLabEvents.read(payload);
                  case jira -> JiraEvents.read(payload);
                })
        .map(heard -> heard instanceof Heard.Ask ask ? checked(ask) : heard);
  }

  private static Heard checked(Heard.Ask ask) {
    if (ask.place().project().isEmpty() || ask.place().number() <= 0 || ask.by().name().isEmpty()) {
      return new Heard.Ignored("it names no project, issue or user");
    }
    return Markup.isMarked(ask.comment()) ? new Heard.Ignored("the comment is Cordon's own") : ask;
  }

  /** GitHub sends a form unless it is told to send JSON. */
  private static Optional<JsonNode> parse(byte[] body) {
    String text = new String(body, UTF_8);
    try {
      String json =
          text.startsWith(FORM) ? URLDecoder.decode(text.substring(FORM.length()), UTF_8) : text;
      return Optional.of(Json.MAPPER.readTree(json)).filter(JsonNode::isObject);
    } catch (JacksonException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
