package dev.cordon.platform.http;

import dev.cordon.platform.identity.Caller;
import dev.cordon.schemas.run.RunId;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Marks a controller that speaks the protocol of the E2B and Novita SDKs. Its callers may prove
 * themselves as those do, and name their run as those name a sandbox.
 */
public interface SdkRoutes {
  /** Holds a token. */
  String API_KEY = "X-API-Key";

  /** Holds a sandbox's own token, which no other kind of route takes. */
  String ACCESS_TOKEN = "X-Access-Token";

  /** The id of the run that a call to a sandbox is for. It leaves the body unread. */
  static Optional<String> sandboxOf(HttpServletRequest request) {
    return Optional.ofNullable(request.getHeader("E2b-Sandbox-Id"))
        .or(() -> Optional.ofNullable(request.getHeader("Novita-Sandbox-Id")))
        .or(() -> queried(request, "run"))
        .or(
            () ->
                request.getAttribute(Caller.class.getName()) instanceof Caller caller
                    ? caller.run().map(RunId::value)
                    : Optional.empty());
  }

  /** A parameter of the query, as it is written there. */
  static Optional<String> queried(HttpServletRequest request, String name) {
    return Stream.of(String.valueOf(request.getQueryString()).split("&", -1))
        .filter(pair -> pair.startsWith(name + "="))
        .map(pair -> pair.substring(name.length() + 1))
        .findFirst();
  }
}
