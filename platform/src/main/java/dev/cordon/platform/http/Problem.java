package dev.cordon.platform.http;

/** A request that cannot be served. It is answered as an RFC 9457 problem document. */
public final class Problem extends RuntimeException {
  private final int status;
  private final String title;

  /**
   * @param title the cause as a word for programs
   * @param detail what happened and what to do, for a person
   */
  public Problem(int status, String title, String detail) {
    super(detail);
    this.status = status;
    this.title = title;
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
    return new Problem(503, "unavailable", detail);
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
