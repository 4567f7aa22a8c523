package dev.cordon.review.rest;

import dev.cordon.platform.git.remote.Transports;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.tls.Authorities;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** One server. Once it has asked for a pause, nothing is sent to it until the pause is over. */
public final class Endpoint {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);
  private static final Duration USUAL_PAUSE = Duration.ofMinutes(1);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(65);

  private final HttpClient client;
  private final InstantSource clock;
  private volatile Instant quietUntil = Instant.MIN;

  /** Trusts the certificates in {@code caFile}, or else Java's own. */
  public Endpoint(Optional<Path> caFile, InstantSource clock) {
    HttpClient.Builder builder = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
    caFile.map(Authorities::context).ifPresent(builder::sslContext);
    this.client = builder.build();
    this.clock = clock;
  }

  /**
   * Returns a successful answer. No error holds the URL's path, which can be a secret.
   *
   * @param json the body to post; none for a GET
   */
  public HttpResponse<String> send(URI url, Map<String, String> headers, Optional<String> json)
      throws IOException, InterruptedException {
    if (clock.instant().isBefore(quietUntil)) {
      throw new Throttled(url.getAuthority(), quietUntil);
    }
    HttpRequest.Builder request = HttpRequest.newBuilder(url).header("User-Agent", "Cordon");
    headers.forEach(request::header);
    json.ifPresent(
        body ->
            request
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body)));
    HttpResponse<String> answer = exchange(request.build());
    int status = answer.statusCode();
    if (status / 100 == 2) {
      return answer;
    }
    Optional<Instant> resume = resumption(answer);
    if (resume.isPresent()) {
      quietUntil = resume.get();
      throw new Throttled(url.getAuthority(), resume.get());
    }
    String said = "%s answered %d: %s".formatted(url.getAuthority(), status, complaint(answer));
    throw status >= 500 || status == 408 ? new IOException(said) : new Denied(status, said);
  }

  private HttpResponse<String> exchange(HttpRequest request)
      throws IOException, InterruptedException {
    BoundedBody body = new BoundedBody();
    CompletableFuture<HttpResponse<String>> answer =
        client.sendAsync(
            request, HttpResponse.BodyHandlers.fromSubscriber(body, BoundedBody::text));
    try {
      CompletableFuture.anyOf(answer, body.overflow).get(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
      return answer.get();
    } catch (ExecutionException | TimeoutException e) {
      String why = e instanceof TimeoutException ? "it took too long" : "" + e.getCause();
      throw new IOException("no answer from " + request.uri().getAuthority() + ": " + why, e);
    } finally {
      answer.cancel(true);
    }
  }

  /** GitHub says 403 for a rate limit too, and for a secondary one it may send no header. */
  private Optional<Instant> resumption(HttpResponse<String> answer) {
    HttpHeaders headers = answer.headers();
    boolean spent = headers.firstValue("X-RateLimit-Remaining").filter("0"::equals).isPresent();
    Optional<String> retryAfter = headers.firstValue("Retry-After");
    boolean limited =
        switch (answer.statusCode()) {
          case 429 -> true;
          case 403 -> spent || retryAfter.isPresent() || answer.body().contains("rate limit");
          case 503 -> retryAfter.isPresent();
          default -> false;
        };
    if (!limited) {
      return Optional.empty();
    }
    Instant now = clock.instant();
    Instant asked =
        retryAfter
            .flatMap(text -> time(text, now))
            .or(
                () ->
                    headers
                        .firstValue(spent ? "X-RateLimit-Reset" : "RateLimit-Reset")
                        .flatMap(text -> time(text, Instant.EPOCH)))
            .orElse(now.plus(USUAL_PAUSE));
    long millis = Math.min(Duration.between(now, asked).toMillis(), LONGEST_PAUSE.toMillis());
    return Optional.of(now.plusMillis(Math.max(millis, 1000)));
  }

  private static Optional<Instant> time(String text, Instant zero) {
    try {
      return Optional.of(
          text.matches("\\d{1,12}")
              ? zero.plusSeconds(Long.parseLong(text))
              : ZonedDateTime.parse(text, DateTimeFormatter.RFC_1123_DATE_TIME).toInstant());
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  /** The words of an error, wherever GitHub, GitLab or Jira puts them. */
  private static String complaint(HttpResponse<String> answer) {
    if (answer.statusCode() / 100 == 3) {
      return "it has moved, and Cordon follows no redirect; use its new address";
    }
    try {
      JsonNode error = Json.MAPPER.readTree(answer.body());
      return Transports.brief(
          Stream.of("message", "error", "error_description", "errorMessages", "errors")
              .map(error::path)
              .flatMap(part -> part.isArray() ? part.valueStream() : Stream.of(part))
              .map(part -> part.has("message") ? part.path("message") : part)
              .map(part -> part.isString() ? part.asString() : part.toString())
              .filter(words -> !words.isEmpty() && !words.equals("{}"))
              .collect(Collectors.joining("; ")));
    } catch (JacksonException notJson) {
      return answer.body().matches("[\\w ]{1,80}") ? answer.body() : "its answer is not JSON";
    }
  }
}
