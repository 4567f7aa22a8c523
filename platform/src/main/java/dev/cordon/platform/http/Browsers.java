package dev.cordon.platform.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.session.Sessions;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.security.MessageDigest;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What a browser's request carries: its session's cookie, and proof that our page sent it. */
public final class Browsers {
  private Browsers() {}

  /** A browser shares cookies between ports, so two servers on one host need two names. */
  public static String cookieName(HttpServletRequest request) {
    return "cordon_session_" + request.getServerPort();
  }

  /** The secret in the session's cookie. */
  public static Optional<String> secret(HttpServletRequest request) {
    return cookie(request, cookieName(request));
  }

  public static Optional<String> cookie(HttpServletRequest request, String name) {
    return Stream.ofNullable(request.getCookies())
        .flatMap(Stream::of)
        .filter(cookie -> cookie.getName().equals(name))
        .map(Cookie::getValue)
        .findFirst();
  }

  /** Refuses a request that another origin's page made. A client that is no browser passes. */
  public static void requireOwnOrigin(HttpServletRequest request) {
    String site = request.getHeader("Sec-Fetch-Site");
    String origin = request.getHeader("Origin");
    // Over plain HTTP to another machine, a browser sends only Origin.
    boolean own =
        site != null
            ? List.of("same-origin", "none").contains(site)
            : origin == null || origin.endsWith("://" + request.getHeader("Host"));
    if (!own) {
      throw Problem.forbidden("the request came from another site's page");
    }
  }

  /** Refuses a request that could change something, unless it proves that it is the session's. */
  static void requireIntent(HttpServletRequest request, String secret) {
    if (List.of("GET", "HEAD").contains(request.getMethod())) {
      return;
    }
    requireOwnOrigin(request);
    String offered =
        Objects.requireNonNullElseGet(
            request.getHeader("X-Cordon-CSRF"),
            () -> Objects.requireNonNullElse(request.getParameter("csrf"), ""));
    if (!MessageDigest.isEqual(offered.getBytes(UTF_8), Sessions.csrfOf(secret).getBytes(UTF_8))) {
      throw Problem.forbidden("the form is not this session's; reload the page and try again");
    }
  }
}
