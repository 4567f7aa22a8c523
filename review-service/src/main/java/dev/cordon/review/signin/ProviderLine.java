package dev.cordon.review.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.json.Json;
import dev.cordon.platform.tls.Authorities;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Asks the provider for JSON, within a time and a size. It follows no redirect. */
final class ProviderLine {
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final int MAX_BYTES = 1024 * 1024;

  /** An answer whose body is a JSON object. */
  record Answer(int status, JsonNode body) {}

  private final HttpClient http;

  ProviderLine(Client client) {
    HttpClient.Builder builder = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
    client.authorities().map(Authorities::context).ifPresent(builder::sslContext);
    http = builder.connectTimeout(PATIENCE).build();
  }

  Answer send(HttpRequest.Builder builder) throws IOException, InterruptedException {
    HttpRequest request = builder.header("Accept", "application/json").build();
    String who = "the identity provider at " + request.uri();
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    CompletableFuture<HttpResponse<Void>> answer =
        http.sendAsync(
            request,
            HttpResponse.BodyHandlers.ofByteArrayConsumer(
                piece ->
                    piece.filter(unused -> body.size() <= MAX_BYTES).ifPresent(body::writeBytes)));
    try {
      int status = answer.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS).statusCode();
      if (body.size() > MAX_BYTES) {
        throw new IOException(who + " sent over " + MAX_BYTES + " bytes");
      }
      JsonNode json = Json.MAPPER.readTree(body.toString(UTF_8));
      if (!json.isObject()) {
        throw new IOException(who + " answered " + status + " with no JSON object");
      }
      return new Answer(status, json);
    } catch (ExecutionException | TimeoutException e) {
      throw new IOException(who + " does not answer", e);
    } catch (JacksonException e) {
      // Not the cause, whose text would put a part of the body, and so of a token, in the log.
      throw new IOException(who + " did not answer with JSON");
    } finally {
      answer.cancel(true);
    }
  }
}
