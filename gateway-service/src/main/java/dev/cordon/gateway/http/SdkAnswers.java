package dev.cordon.gateway.http;

import dev.cordon.gateway.sdk.Envelopes;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.ProblemAnswers;
import dev.cordon.platform.http.SdkRoutes;
import dev.cordon.platform.json.Json;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import java.util.regex.Pattern;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.util.DisconnectedClientHelper;

/** Answers each failure of an SDK's call in the form that the SDK reads for that kind of call. */
@RestControllerAdvice(assignableTypes = SdkRoutes.class)
@org.springframework.core.annotation.Order(0)
public class SdkAnswers {
  private static final Pattern PROCEDURE = Pattern.compile("/\\w+\\.\\w+/\\w+");

  @ExceptionHandler(Exception.class)
  void answer(Exception failure, HttpServletRequest request, HttpServletResponse response)
      throws Exception {
    if (response.isCommitted()) {
      if (DisconnectedClientHelper.isClientDisconnectedException(failure)) {
        return;
      }
      if (!Connect.isStream(request)) {
        throw failure; // The server breaks the connection, so that half a body cannot pass for
        // whole.
      }
    } else {
      response.reset();
    }
    Problem problem = ProblemAnswers.explain(failure);
    if (Connect.isStream(request)) {
      Connect.stream(response).fail(problem);
      return;
    }
    response.setStatus(problem.status());
    response.setContentType(MediaType.APPLICATION_JSON_VALUE);
    problem.retryAfter().ifPresent(seconds -> response.setHeader("Retry-After", seconds));
    Json.writeLine(
        response.getOutputStream(),
        PROCEDURE.matcher(request.getRequestURI()).matches()
            ? Envelopes.error(problem)
            : Map.of("code", problem.status(), "message", problem.detail()));
  }
}
