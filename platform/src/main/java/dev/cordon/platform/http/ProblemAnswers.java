package dev.cordon.platform.http;

import dev.cordon.platform.blob.MissingBlob;
import dev.cordon.platform.disk.DiskFull;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.value.RunFailure;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.MediaType;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.util.DisconnectedClientHelper;

/** Answers every failure of every route as a problem document. */
@RestControllerAdvice
public class ProblemAnswers {
  public static final String TYPE = MediaType.APPLICATION_PROBLEM_JSON_VALUE;

  private static final Logger LOG = LoggerFactory.getLogger(ProblemAnswers.class);

  private record Body(String type, String title, int status, String detail) {}

  @ExceptionHandler(Exception.class)
  void answer(Exception failure, HttpServletResponse response) throws Exception {
    if (response.isCommitted()) {
      if (DisconnectedClientHelper.isClientDisconnectedException(failure)) {
        return;
      }
      throw failure; // The server breaks the connection, so that half a body cannot pass for whole.
    }
    Problem problem = explain(failure);
    response.reset();
    write(problem, response);
  }

  public static void write(Problem problem, HttpServletResponse response) throws IOException {
    response.setStatus(problem.status());
    response.setContentType(TYPE);
    problem.retryAfter().ifPresent(seconds -> response.setHeader("Retry-After", seconds));
    if (problem.status() == 401) {
      response.setHeader("WWW-Authenticate", "Bearer");
    }
    response.getOutputStream().write(text(problem).getBytes(StandardCharsets.UTF_8));
  }

  /** A problem as its document. */
  public static String text(Problem problem) {
    return Json.MAPPER.writeValueAsString(
            new Body("about:blank", problem.title(), problem.status(), problem.detail()))
        + "\n";
  }

  /** What to tell a client of a failure. One that is not the client's doing is logged. */
  public static Problem explain(Exception failure) {
    if (failure instanceof Problem problem) {
      return problem;
    }
    if (failure instanceof InputError || failure instanceof RunFailure) {
      return Problem.badInput(String.valueOf(failure.getMessage()));
    }
    Optional<DiskFull> full = DiskFull.behind(failure);
    if (full.isPresent()) {
      return new Problem(507, DiskFull.CAUSE, String.valueOf(full.get().getMessage()));
    }
    if (failure instanceof MissingBlob) {
      return new Problem(
          410,
          "gone",
          "these bytes are no longer stored; 'cordon evidence ls' says whether retention removed them");
    }
    if (failure instanceof MethodArgumentTypeMismatchException mismatch) {
      Object[] words =
          mismatch.getParameter().nestedIfOptional().getNestedParameterType().getEnumConstants();
      return Problem.badInput(
          mismatch.getName()
              + " cannot be "
              + InputError.quote(String.valueOf(mismatch.getValue()))
              + (words == null
                  ? ""
                  : "; it is one of " + Arrays.asList(words).subList(1, words.length)));
    }
    if (failure instanceof ErrorResponse refused) {
      int status = refused.getStatusCode().value();
      return status == 404
          ? Problem.notFound("there is no such route")
          : new Problem(status, "bad_request", String.valueOf(refused.getBody().getDetail()));
    }
    LOG.warn("A request failed", failure);
    return failure instanceof IOException || failure instanceof InterruptedException
        ? Problem.unavailable(failure.getMessage() + "; try again")
        : new Problem(500, "internal_error", "the server failed; its log has the cause");
  }
}
