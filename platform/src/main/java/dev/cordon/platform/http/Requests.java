package dev.cordon.platform.http;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.run.Round;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import jakarta.servlet.http.HttpServletRequest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Optional;

/** Reads the parts of a request, within limits. */
public final class Requests {
  private static final int MAX_BODY_BYTES = 1024 * 1024;
  private static final String TIME_FOR_BODY = Requests.class.getName();
  private static final String BEARER = "Bearer ";

  private Requests() {}

  /** The token in the Authorization header. */
  public static Optional<String> bearer(HttpServletRequest request) {
    return Optional.ofNullable(request.getHeader("Authorization"))
        .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
        .map(header -> header.substring(BEARER.length()).strip());
  }

  /** The body as JSON or YAML. */
  public static Value document(HttpServletRequest request) throws IOException {
    return Document.parse("request", body(request, MAX_BODY_BYTES));
  }

  /** Likewise, where no body means no keys. */
  public static Value documentOrEmpty(HttpServletRequest request) throws IOException {
    byte[] body = body(request);
    return body.length == 0 ? Document.parse("request", "{}") : Document.parse("request", body);
  }

  public static byte[] body(HttpServletRequest request) throws IOException {
    return body(request, MAX_BODY_BYTES);
  }

  public static byte[] body(HttpServletRequest request, int limit) throws IOException {
    if (request.getContentLengthLong() > limit) {
      throw Problem.tooLarge(limit);
    }
    long began = System.nanoTime();
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    InputStream in = request.getInputStream();
    byte[] piece = new byte[8192];
    for (int length = in.read(piece); length >= 0; length = in.read(piece)) {
      if (body.size() + length > limit) {
        throw Problem.tooLarge(limit);
      }
      if (request.getAttribute(TIME_FOR_BODY) instanceof Duration time
          && System.nanoTime() - began > time.toNanos()) {
        throw new Problem(
            408, "too_slow", "the body did not arrive within " + time.toSeconds() + " s");
      }
      body.write(piece, 0, length);
    }
    return body.toByteArray();
  }

  /** Says how long {@link #body} may take, so that a trickle cannot hold a thread for ever. */
  public static void allowForBody(HttpServletRequest request, Duration time) {
    request.setAttribute(TIME_FOR_BODY, time);
  }

  /** A round whose change is recorded: the one with a number, or else the last. */
  public static Round recorded(Run run, Optional<Integer> number) {
    return run.round().history().stream()
        .filter(
            round -> round.change().isPresent() && number.orElse(round.number()) == round.number())
        .reduce((earlier, later) -> later)
        .orElseThrow(
            () ->
                Problem.notFound(
                    "run "
                        + run.id()
                        + " has no captured change"
                        + number.map(n -> " in round " + n).orElse("")));
  }

  /** The run that a path names. */
  public static Run run(Runs runs, String id) throws IOException {
    Optional<Run> run = RunId.isValid(id) ? runs.find(new RunId(id)) : Optional.empty();
    if (run.isEmpty() && RunId.isValid(id) && runs.closed().isArchived(new RunId(id))) {
      throw new Problem(
          410,
          "archived",
          "run "
              + id
              + " is past the audit window; get its bundle with: cordon evidence export "
              + id);
    }
    return run.orElseThrow(() -> Problem.notFound("there is no run '" + Excerpt.of(id, 80) + "'"));
  }
}
