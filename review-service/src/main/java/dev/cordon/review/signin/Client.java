package dev.cordon.review.signin;

import dev.cordon.platform.config.ConfigFile;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How Cordon is registered with the provider: the {@code oidc.*} settings.
 *
 * @param secret none for a public client, which PKCE alone protects
 * @param authorities certificates to trust in place of Java's own
 */
public record Client(
    String issuer,
    String id,
    Optional<String> secret,
    String scopes,
    Optional<Path> authorities,
    String redirectUri) {
  public static final String CALLBACK = "/login/oidc/callback";
  private static final Pattern LOOPBACK =
      Pattern.compile("127\\.0\\.0\\.1|\\[::1]|(.+\\.)?localhost");

  /** Reads the settings, each by its name after {@code oidc.}. With none there is no client. */
  public static Optional<Client> read(
      Function<String, Optional<String>> setting, String publicUrl) {
    if (Stream.of("issuer", "client-id", "client-secret")
        .map(setting)
        .allMatch(Optional::isEmpty)) {
      return Optional.empty();
    }
    String issuer = required(setting, "issuer");
    if (safeUrl(issuer).filter(url -> url.getRawQuery() == null).isEmpty()) {
      throw new IllegalArgumentException("cordon.oidc.issuer must be an HTTPS URL with no query");
    }
    String scopes = "openid " + setting.apply("scopes").orElse("profile email");
    return Optional.of(
        new Client(
            issuer,
            required(setting, "client-id"),
            setting.apply("client-secret"),
            Stream.of(scopes.split("[\\s,]+", 0)).distinct().collect(Collectors.joining(" ")),
            setting.apply("ca").map(Path::of),
            publicUrl + CALLBACK));
  }

  /** A URL that nobody on the way can read or answer for: HTTPS, or HTTP on loopback. */
  static Optional<URI> safeUrl(String text) {
    return ConfigFile.httpUrl(text)
        .filter(url -> url.getRawFragment() == null)
        .filter(
            url -> url.getScheme().equals("https") || LOOPBACK.matcher(url.getHost()).matches());
  }

  @Override
  public String toString() {
    return id + " at " + issuer;
  }

  private static String required(Function<String, Optional<String>> setting, String name) {
    return setting
        .apply(name)
        .orElseThrow(
            () -> new IllegalArgumentException("single sign-on needs cordon.oidc." + name));
  }
}
