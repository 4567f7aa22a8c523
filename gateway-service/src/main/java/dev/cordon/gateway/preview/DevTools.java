package dev.cordon.gateway.preview;

import dev.cordon.platform.json.Json;
import io.netty.handler.codec.http.HttpRequest;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Where a client finds the browser's DevTools.
 *
 * @param prefix the slash and secret that its paths start with; empty if the host name has the
 *     secret
 */
record DevTools(String origin, String prefix) {
  private static final Pattern SECRET = Pattern.compile("/([0-9a-f]{32})(/.*)?");
  private static final Pattern SOCKET = Pattern.compile("ws://[^/]*(/devtools/[\\w/-]*)");
  private static final String SOCKET_URL = "webSocketDebuggerUrl";

  static Optional<String> secretIn(String path) {
    Matcher parts = SECRET.matcher(path);
    return parts.matches() ? Optional.of(parts.group(1)) : Optional.empty();
  }

  /** Chromium refuses a WebSocket with any {@code Origin}, so that of another site's page stays. */
  void inward(HttpRequest request) {
    request.setUri("/" + request.uri().substring(prefix.length()).replaceFirst("^/+", ""));
    request.headers().remove("Accept-Encoding");
    if (origin.equalsIgnoreCase(request.headers().get("Origin"))) {
      request.headers().remove("Origin");
    }
  }

  /** A document of targets, with the URLs that work from outside; nothing if it is not JSON. */
  Optional<byte[]> outward(byte[] body) {
    try {
      JsonNode document = Json.MAPPER.readTree(body);
      (document.isArray() ? document : List.of(document)).forEach(this::move);
      return Optional.of(document).filter(JsonNode::isContainer).map(Json::bytes);
    } catch (JacksonException e) {
      return Optional.empty();
    }
  }

  /**
   * The front end that Chromium links to is on a third party's site, which would see the secret.
   */
  private void move(JsonNode item) {
    if (item instanceof ObjectNode target) {
      target.remove("devtoolsFrontendUrl");
      Matcher socket = SOCKET.matcher(target.path(SOCKET_URL).asString(""));
      target.remove(SOCKET_URL);
      if (socket.matches()) {
        target.put(SOCKET_URL, origin.replaceFirst("^http", "ws") + prefix + socket.group(1));
      }
    }
  }
}
