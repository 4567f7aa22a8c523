package dev.cordon.gateway.preview;

import dev.cordon.platform.value.Digest;
import java.net.URI;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where previews are served. Each has a host name of its own, whose first label is its secret: so
 * it is an origin of its own, has cookies of its own, and owns every path.
 */
public record Site(String scheme, String domain, String portSuffix) {
  private static final Pattern TEMPLATE =
      Pattern.compile("(https?)://\\*\\.([a-z0-9-]+(?:\\.[a-z0-9-]+)*)(:[0-9]{1,5})?/?");
  private static final Pattern HOST =
      Pattern.compile("([0-9a-f]{32})\\.([a-z0-9.-]+)(?::[0-9]{1,5})?");
  private static final SecureRandom RANDOM = new SecureRandom();

  /** Browsers send these names to loopback, and take each for a site of its own. */
  public static Site onLoopback(int port) {
    return new Site("http", "localhost", ":" + port);
  }

  /** Reads a URL such as {@code https://*.previews.example.net}. */
  public static Site parse(String template, String apiUrl) {
    Matcher parts = TEMPLATE.matcher(template.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "cordon.preview-url must read like https://*.previews.example.net");
    }
    String domain = parts.group(2);
    String api = String.valueOf(URI.create(apiUrl).getHost()).toLowerCase(Locale.ROOT);
    if (!domain.equals("localhost") && (isWithin(api, domain) || isWithin(domain, api))) {
      throw new IllegalArgumentException(
          "cordon.preview-url would let a previewed page set cookies for "
              + api
              + "; give previews a domain of their own");
    }
    return new Site(parts.group(1), domain, Objects.requireNonNullElse(parts.group(3), ""));
  }

  static String newSecret() {
    byte[] bytes = new byte[16];
    RANDOM.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  /** The id of the preview that has this secret. It gives nothing of the secret away. */
  static String idOf(String secret) {
    return Digest.of(secret).hex().substring(0, 10);
  }

  String urlOf(String secret) {
    return scheme + "://" + secret + "." + domain + portSuffix + "/";
  }

  /** Few programs but browsers resolve {@code *.localhost}, so there the secret is in the path. */
  String devToolsUrlOf(String secret) {
    return domain.equals("localhost") && scheme.equals("http")
        ? "http://127.0.0.1" + portSuffix + "/" + secret + "/"
        : urlOf(secret);
  }

  /** Whether a {@code Host} header names a host below this site's domain. */
  boolean holds(String host) {
    return host.toLowerCase(Locale.ROOT).replaceFirst(":[0-9]+$", "").endsWith("." + domain);
  }

  /** The secret in a {@code Host} header, if it names a host of this site. */
  Optional<String> secretIn(String host) {
    Matcher parts = HOST.matcher(host.toLowerCase(Locale.ROOT));
    return parts.matches() && parts.group(2).equals(domain)
        ? Optional.of(parts.group(1))
        : Optional.empty();
  }

  private static boolean isWithin(String host, String domain) {
    return host.equals(domain) || host.endsWith("." + domain);
  }
}
