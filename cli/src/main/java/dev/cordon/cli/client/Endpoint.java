package dev.cordon.cli.client;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * A server's address and the token for it. The local token goes to the local server alone.
 *
 * @param authority the certificates to trust for the server, in place of Java's own
 */
public record Endpoint(String url, String token, Optional<Path> authority) {
  public Endpoint(String url, String token) {
    this(url, token, Optional.empty());
  }

  /** With the authority that {@code CORDON_CA_FILE} names, if any. */
  public Endpoint trusting(Map<String, String> environment) {
    return new Endpoint(url, token, variable(environment, "CORDON_CA_FILE").map(Path::of));
  }

  /** Whether the user points the client at a server of their choice. */
  public static boolean isNamed(Map<String, String> environment) {
    return named(environment, Home.of(environment)).isPresent();
  }

  /** Whether the user points the client at a server other than the one at {@code url}. */
  public static boolean namesAnother(Map<String, String> environment, String url) {
    return named(environment, Home.of(environment)).filter(it -> !it.equals(url)).isPresent();
  }

  /** The server to use now; none when no server is named and the local one is not ready. */
  public static Optional<Endpoint> find(Map<String, String> environment, Home home) {
    Optional<String> named = named(environment, home);
    Optional<Endpoint> found =
        named
            .or(() -> home.addresses().map(local -> local.text("url")))
            .flatMap(
                url -> tokenFor(url, environment, home).map(token -> new Endpoint(url, token)));
    if (named.isPresent() && found.isEmpty()) {
      throw Problem.badInput(
          "no_token", "set CORDON_TOKEN to your token for " + named.get() + ", or log in there");
    }
    return found.map(endpoint -> endpoint.trusting(environment));
  }

  private static Optional<String> named(Map<String, String> environment, Home home) {
    return variable(environment, "CORDON_URL")
        .or(() -> Login.of(home).flatMap(Login::url))
        .map(Endpoint::checked);
  }

  /** A stored token goes only to the server that it was stored for. */
  private static Optional<String> tokenFor(String url, Map<String, String> environment, Home home) {
    boolean local = home.addresses().filter(server -> server.text("url").equals(url)).isPresent();
    return variable(environment, "CORDON_TOKEN")
        .or(
            () ->
                Login.of(home)
                    .filter(login -> login.url().map(url::equals).orElse(local))
                    .map(Login::token))
        .or(() -> local ? home.token() : Optional.empty());
  }

  private static Optional<String> variable(Map<String, String> environment, String name) {
    return Optional.ofNullable(environment.get(name))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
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

  public static String checked(String text) {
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
    return Problem.badInput(
        "bad_url", "a server's URL, as in CORDON_URL, must look like https://cordon.example.com");
  }
}
