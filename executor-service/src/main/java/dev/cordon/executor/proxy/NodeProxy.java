package dev.cordon.executor.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.network.Target;
import io.netty.handler.codec.http.HttpHeaders;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The proxy that the node itself must go through, from the usual variables. */
public record NodeProxy(Optional<URI> https, Optional<URI> http, List<String> bypass) {
  public static NodeProxy of(Map<String, String> environment) {
    return new NodeProxy(
        variable(environment, "https_proxy").map(NodeProxy::url),
        variable(environment, "http_proxy").map(NodeProxy::url),
        List.of(
            variable(environment, "no_proxy")
                .orElse("")
                .toLowerCase(Locale.ROOT)
                .split("[,\\s]+", -1)));
  }

  Optional<URI> to(Target target, boolean plain) {
    return bypass.stream().anyMatch(entry -> covers(entry, target))
        ? Optional.empty()
        : plain ? http : https;
  }

  /** Adds the login that the proxy's URL holds. */
  static void logIn(URI proxy, HttpHeaders headers) {
    if (proxy.getUserInfo() != null) {
      headers.set(
          "Proxy-Authorization",
          "Basic " + Base64.getEncoder().encodeToString(proxy.getUserInfo().getBytes(UTF_8)));
    }
  }

  @Override
  public String toString() {
    return "the node's proxy"; // Its URL may hold a password.
  }

  private static boolean covers(String entry, Target target) {
    String domain = entry.replaceFirst("^\\*?\\.", "");
    return entry.equals("*")
        || Stream.of(target.host(), target.toString())
            .anyMatch(name -> name.equals(domain) || name.endsWith("." + domain));
  }

  private static Optional<String> variable(Map<String, String> environment, String name) {
    return Stream.of(name, name.toUpperCase(Locale.ROOT))
        .map(key -> environment.getOrDefault(key, ""))
        .filter(value -> !value.isBlank())
        .findFirst();
  }

  @SuppressWarnings("UnusedException") // The cause would repeat the password.
  private static URI url(String text) {
    try {
      URI url = new URI(text.contains("://") ? text : "http://" + text);
      if ("http".equals(url.getScheme()) && url.getHost() != null) {
        return url;
      }
    } catch (URISyntaxException expected) {
      // Refused below.
    }
    throw new IllegalArgumentException("the node's proxy must be http://[USER:PASSWORD@]HOST:PORT");
  }
}
