package dev.cordon.cli.client;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Optional;

/** A server's address and the token for it. The local token goes to the local server alone. */
public record Endpoint(String url, String token) {
  /** Whether the user points the client at a server of their choice. */
  public static boolean isNamed(Map<String, String> environment) {
    return !environment.getOrDefault("CORDON_URL", "").isBlank();
  }

  /** The server to use now; none when no server is named and the local one is not ready. */
  public static Optional<Endpoint> find(Map<String, String> environment, Home home) {
    Optional<String> given =
        Optional.ofNullable(environment.get("CORDON_TOKEN"))
            .map(String::strip)
            .filter(token -> !token.isEmpty());
    if (!isNamed(environment)) {
      return home.addresses()
          .flatMap(local -> given.or(home::token).map(t -> new Endpoint(local.text("url"), t)));
    }
    String url = checked(environment.getOrDefault("CORDON_URL", ""));
    String token =
        given
            .or(
                () ->
                    home.addresses()
                        .filter(l -> l.text("url").equals(url))
                        .flatMap(l -> home.token()))
            .orElseThrow(
                () -> Problem.badInput("no_token", "set CORDON_TOKEN to your token for " + url));
    return Optional.of(new Endpoint(url, token));
  }

  public Endpoint {
    if (!token.matches("[!-~]+")) {
      throw Problem.badInput("bad_token", "a token is one word of ASCII; check CORDON_TOKEN");
    }
  }

  @Override
  public String toString() {
    return url;
  }

  private static String checked(String text) {
    String url = text.strip().replaceAll("/+$", "");
    try {
      URI parsed = new URI(url);
      if (url.matches("https?://[^?#@]+") && parsed.getHost() != null && parsed.getPort() < 65536) {
        return url;
      }
      throw badUrl();
    } catch (URISyntaxException e) {
      throw badUrl();
    }
  }

  private static Problem badUrl() {
    return Problem.badInput("bad_url", "CORDON_URL must look like https://cordon.example.com");
  }
}
