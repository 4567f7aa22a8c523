package dev.cordon.gateway.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpHeaders;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What becomes of the headers that cross between a browser and a sandbox. The server inside sees a
 * visitor at {@code localhost}, and learns neither the URL's secret nor a credential of Cordon's.
 *
 * @param origin the preview's origin, as the browser knows it
 * @param isCredential whether a token opens this server
 */
record Crossing(String origin, String secret, int port, Predicate<String> isCredential) {
  /** A cookie of Cordon's own has a name that starts so. */
  private static final Pattern OUR_COOKIE =
      Pattern.compile("\\s*(__Host-|__Secure-)?cordon.*", Pattern.CASE_INSENSITIVE);

  private static final Pattern COOKIE_DOMAIN =
      Pattern.compile(";\\s*domain\\s*=[^;]*", Pattern.CASE_INSENSITIVE);

  private static final List<String> OF_ONE_HOP =
      List.of("Connection", "Keep-Alive", "Upgrade", "TE", "Trailer", "Proxy-Connection");

  /** Each of these would act on other hosts of the domain, or outlast the preview. */
  private static final List<String> TOO_WIDE =
      List.of("Clear-Site-Data", "Strict-Transport-Security", "Alt-Svc", "NEL", "Report-To");

  private static final Map<String, String> GUARDS =
      Map.of(
          "Referrer-Policy", "same-origin",
          "Cross-Origin-Opener-Policy", "same-origin",
          "Origin-Agent-Cluster", "?1",
          "X-Robots-Tag", "noindex");

  /** The page runs on its visitor's network, which the sandbox was never given. */
  private static final String CONTENT_POLICY = "connect-src 'self' blob: data:; form-action 'self'";

  void inward(HttpHeaders headers, boolean webSocket) {
    OF_ONE_HOP.forEach(headers::remove);
    headers.set("Host", "localhost:" + port);
    for (String name : List.copyOf(headers.names())) {
      String lower = name.toLowerCase(Locale.ROOT);
      change(headers, name, value -> Optional.of(inward(lower, value)).filter(this::keepsSecret));
      if (lower.startsWith("x-forwarded-")
          || lower.equals("forwarded")
          || lower.startsWith("proxy-")) {
        headers.remove(name);
      }
    }
    change(headers, "Authorization", value -> Optional.of(value).filter(given -> !isOurs(given)));
    change(headers, "Cookie", value -> Optional.of(value).filter(left -> !left.isEmpty()));
    hop(headers, webSocket);
  }

  void outward(HttpHeaders headers, boolean webSocket) {
    OF_ONE_HOP.forEach(headers::remove);
    TOO_WIDE.forEach(headers::remove);
    change(
        headers,
        "Set-Cookie",
        cookie ->
            Optional.of(COOKIE_DOMAIN.matcher(cookie).replaceAll(""))
                .filter(own -> !OUR_COOKIE.matcher(own).matches()));
    for (String host : List.of("localhost", "127.0.0.1", "0.0.0.0")) {
      change(
          headers,
          "Location",
          url -> Optional.of(moved(url, "http://" + host + ":" + port, origin)));
    }
    GUARDS.forEach(headers::set);
    headers.add("Content-Security-Policy", CONTENT_POLICY);
    hop(headers, webSocket);
  }

  private String inward(String name, String value) {
    return switch (name) {
      case "origin", "referer" -> moved(value, origin, "http://localhost:" + port);
      case "cookie" ->
          Stream.of(value.split(";", -1))
              .map(String::strip)
              .filter(cookie -> !OUR_COOKIE.matcher(cookie).matches())
              .filter(cookie -> !isCredential.test(cookie.substring(cookie.indexOf('=') + 1)))
              .collect(Collectors.joining("; "));
      default -> value;
    };
  }

  private boolean keepsSecret(String value) {
    return !value.toLowerCase(Locale.ROOT).contains(secret);
  }

  /** A token counts as a bearer's, and as either half of a user name and password. */
  private boolean isOurs(String authorization) {
    String token = authorization.substring(authorization.indexOf(' ') + 1).strip();
    List<String> offered = new ArrayList<>(List.of(token));
    if (authorization.regionMatches(true, 0, "Basic ", 0, 6)) {
      try {
        offered.addAll(List.of(new String(Base64.getDecoder().decode(token), UTF_8).split(":", 2)));
      } catch (IllegalArgumentException unreadable) {
        return true;
      }
    }
    return offered.stream().anyMatch(each -> each.startsWith("cordon_") || isCredential.test(each));
  }

  /** A connection carries one request, so each request is checked by itself. */
  private static void hop(HttpHeaders headers, boolean webSocket) {
    headers.set("Connection", webSocket ? "Upgrade" : "close");
    if (webSocket) {
      headers.set("Upgrade", "websocket");
    }
  }

  private static String moved(String url, String from, String to) {
    return url.equals(from) || url.startsWith(from + "/") || url.startsWith(from + "?")
        ? to + url.substring(from.length())
        : url;
  }

  private static void change(
      HttpHeaders headers, String name, Function<String, Optional<String>> change) {
    headers.set(
        name,
        headers.getAll(name).stream().flatMap(value -> change.apply(value).stream()).toList());
  }
}
