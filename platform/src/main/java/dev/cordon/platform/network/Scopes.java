package dev.cordon.platform.network;

import dev.cordon.schemas.avro.NetworkGrant;
import dev.cordon.schemas.avro.RequestScope;
import java.util.List;
import java.util.Locale;

/** Which requests a scope or a grant covers. */
public final class Scopes {
  /** Marks a registry that a policy declares, in {@link NetworkAccess#getRegistries}. */
  public static final String PRIVATE = "private:";

  /** What fetches from a registry. */
  public static final RequestScope DOWNLOADS = new RequestScope(List.of("GET", "HEAD"), List.of());

  /** The one question that npm asks with a POST. */
  public static final RequestScope NPM_AUDIT =
      new RequestScope(List.of("POST"), List.of("**/-/npm/v1/security/**"));

  private Scopes() {}

  public static boolean isEverything(RequestScope scope) {
    return scope.getMethods().isEmpty() && scope.getPaths().isEmpty();
  }

  public static boolean covers(RequestScope scope, String method, String path) {
    return (scope.getMethods().isEmpty() || scope.getMethods().contains(method))
        && (scope.getPaths().isEmpty()
            || scope.getPaths().stream().anyMatch(pattern -> Wildcard.path(pattern, path)));
  }

  public static boolean covers(NetworkGrant grant, String method, String path) {
    return grant.getScope().filter(scope -> covers(scope, method, path)).isPresent()
        && grant.getExcept().stream().noneMatch(scope -> restricts(scope, method, path));
  }

  /** As {@link #covers}, but broadly: many servers ignore a path's case and its last slash. */
  public static boolean restricts(RequestScope scope, String method, String path) {
    RequestScope broad =
        new RequestScope(scope.getMethods(), scope.getPaths().stream().map(Scopes::loose).toList());
    return covers(broad, method, loose(path));
  }

  private static String loose(String path) {
    return (path.endsWith("/") && path.length() > 1 ? path.substring(0, path.length() - 1) : path)
        .toLowerCase(Locale.ROOT);
  }
}
