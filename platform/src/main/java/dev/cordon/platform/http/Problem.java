package dev.cordon.platform.http;

import java.time.Duration;
import java.util.Optional;

/** A request that cannot be served. It is answered as an RFC 9457 problem document. */
public final class Problem extends RuntimeException {
  private final int status;
  private final String title;
  private final long retrySeconds;

  /**
   * @param title the cause as a word for programs
   * @param detail what happened and what to do, for a person
   */
  public Problem(int status, String title, String detail) {
    this(status, title, detail, 0);
  }

  private Problem(int status, String title, String detail, long retrySeconds) {
    super(detail);
    this.status = status;
    this.title = title;
    this.retrySeconds = retrySeconds;
  }

  public static Problem badInput(String detail) {
    return new Problem(400, "bad_input", detail);
  }

  public static Problem forbidden(String detail) {
    return new Problem(403, "forbidden", detail);
  }

  public static Problem notFound(String detail) {
    return new Problem(404, "not_found", detail);
  }

  public static Problem conflict(String detail) {
    return new Problem(409, "conflict", detail);
  }

  public static Problem tooLarge(long limit) {
    return new Problem(413, "too_large", "the body is over the limit of " + limit + " bytes");
  }

  public static Problem unavailable(String detail) {
    return new Problem(503, "unavailable", detail, 1);
  }

  /** Nothing was done, so any request may be sent again after the wait. */
  public static Problem tooMany(String limit, Duration wait) {
    return new Problem(
        429,
        "too_many_requests",
        "over the limit of %s; try again in %d s".formatted(limit, wait.toSeconds()),
        wait.toSeconds());
  }

  /** The value for a {@code Retry-After} header, if waiting helps. */
  public Optional<String> retryAfter() {
    return retrySeconds == 0 ? Optional.empty() : Optional.of(String.valueOf(retrySeconds));
  }

  public int status() {
    return status;
  }

  public String title() {
    return title;
  }

  public String detail() {
    return String.valueOf(getMessage());
  }
}
