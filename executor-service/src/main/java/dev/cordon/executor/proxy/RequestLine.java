package dev.cordon.executor.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.network.Target;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import java.net.URLDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a request asks for.
 *
 * @param uri the path and query, to be sent on byte for byte
 * @param path the path as a server may read it, to be decided
 */
record RequestLine(Target target, boolean secure, String uri, String path) {
  private static final Pattern ABSOLUTE = Pattern.compile("(?is)(https?)://([^/?#]*)(.*)");
  private static final Pattern METHOD = Pattern.compile("[A-Z-]{1,20}");
  private static final int LONGEST_PATH = 4096;

  /** A request to the proxy itself, which names its server in full. */
  static RequestLine toProxy(HttpRequest request) throws Refused {
    Matcher url = ABSOLUTE.matcher(request.uri());
    if (!url.matches()) {
      throw malformed("this is a proxy, so a request must name a whole http:// or https:// URL");
    }
    boolean secure = url.group(1).equalsIgnoreCase("https");
    return of(
        request,
        target(url.group(2), secure ? 443 : 80),
        secure,
        url.group(3).startsWith("/") ? url.group(3) : "/" + url.group(3));
  }

  /** A request whose server is known. Its Host header must agree. */
  static RequestLine of(HttpRequest request, Target target, boolean secure, String uri)
      throws Refused {
    if (!uri.startsWith("/")
        || uri.contains("#")
        || !METHOD.matcher(request.method().name()).matches()
        || request.method().equals(HttpMethod.CONNECT)) {
      throw malformed(
          "the request needs an ordinary method, and a path that starts with / and has no #");
    }
    for (String host : request.headers().getAll("Host")) {
      if (!target(host, target.port()).host().equals(target.host())) {
        throw new Refused(
            "network.host_header",
            "The Host header names another host than "
                + target.host()
                + ". Ask for that host itself.");
      }
    }
    String ascii =
        uri.chars()
            .mapToObj(
                c -> c > ' ' && c < 0x7f ? Character.toString(c) : "%%%02X".formatted(c & 0xff))
            .collect(Collectors.joining());
    return new RequestLine(target, secure, ascii, decoded(ascii.split("\\?", 2)[0]));
  }

  static Target target(String authority, int usualPort) throws Refused {
    try {
      return Target.parse(authority, usualPort);
    } catch (IllegalArgumentException e) {
      throw malformed("the host cannot be used: " + e.getMessage());
    }
  }

  /** A path that servers could read as two different places is refused. */
  private static String decoded(String raw) throws Refused {
    String path =
        URLDecoder.decode(raw.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8)
            .replace('\\', '/')
            .replaceAll(";[^/]*", "")
            .replaceAll("/{2,}", "/");
    String twice =
        URLDecoder.decode(
            raw.replaceAll("%(25)*(?=\\p{XDigit}{2})", "%")
                .replaceAll("%(?!\\p{XDigit}{2})", "%25"),
            UTF_8);
    if (path.length() > LONGEST_PATH
        || path.chars().anyMatch(Character::isISOControl)
        || Stream.of(twice.split("[/\\\\;]", -1))
            .anyMatch(segment -> segment.equals(".") || segment.equals(".."))) {
      throw malformed(
          "a path has at most "
              + LONGEST_PATH
              + " characters, no control character, and no . or .. in it");
    }
    return path;
  }

  private static Refused malformed(String why) {
    return new Refused("network.malformed", "The proxy cannot pass this on: " + why + ".");
  }
}
