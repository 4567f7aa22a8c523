package dev.cordon.gateway.http;

import dev.cordon.gateway.sdk.Envelopes;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The Connect protocol over a servlet, in its JSON form, which the SDKs use. */
final class Connect {
  private static final String STREAM = "application/connect+json";

  private Connect() {}

  /** The one message of a unary call, or the JSON body of any other. */
  static JsonNode unary(HttpServletRequest request) throws IOException {
    requireJson(request);
    return Envelopes.parse(Requests.body(request, Envelopes.MAX_BYTES));
  }

  /** The one message of a call that is answered with a stream. */
  static JsonNode first(HttpServletRequest request) throws IOException {
    requireJson(request);
    return Envelopes.read(new ByteArrayInputStream(Requests.body(request, Envelopes.MAX_BYTES)))
        .orElseThrow(() -> Problem.badInput("the stream has no message"));
  }

  static Envelopes.Writer stream(HttpServletResponse response) throws IOException {
    response.setContentType(STREAM);
    return new Envelopes.Writer(response.getOutputStream());
  }

  static boolean isStream(HttpServletRequest request) {
    return String.valueOf(request.getContentType()).startsWith(STREAM);
  }

  /** How long the caller waits for the call's end, unless for ever. Python writes a fraction. */
  static Optional<Duration> timeout(HttpServletRequest request) {
    String millis = Objects.requireNonNullElse(request.getHeader("Connect-Timeout-Ms"), "0");
    if (!millis.matches("\\d{1,10}(\\.\\d+)?")) {
      throw Problem.badInput("Connect-Timeout-Ms is a number of at most ten digits");
    }
    return Optional.of(Duration.ofMillis((long) Double.parseDouble(millis)))
        .filter(time -> !time.isZero());
  }

  private static void requireJson(HttpServletRequest request) {
    if (String.valueOf(request.getContentType()).matches("application/(grpc.*|.*proto)")) {
      throw new Problem(415, "unsupported", "Cordon speaks only the Connect protocol's JSON");
    }
  }
}
