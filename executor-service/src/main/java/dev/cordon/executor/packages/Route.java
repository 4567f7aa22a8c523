package dev.cordon.executor.packages;

import dev.cordon.executor.proxy.Call;
import dev.cordon.executor.proxy.Destination;
import dev.cordon.executor.proxy.Reach;
import dev.cordon.executor.proxy.Refused;
import dev.cordon.platform.network.Target;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpVersion;
import java.net.URI;
import java.util.Optional;

/**
 * Some of a host's paths, and the registry that serves them.
 *
 * @param fact what a decision calls the registry
 * @param from the address that the sandbox asks for
 * @param within the only folder below it that this route takes, if not empty
 * @param to the address that serves it
 * @param login the Authorization header, with a placeholder in it
 */
record Route(String manager, String fact, URI from, String within, URI to, Optional<String> login) {
  String prefix() {
    return from.getPath() + within;
  }

  boolean isAt(Target target) {
    return Target.of(from).equals(target);
  }

  /** A decided path, below the registry's root. */
  String below(String path) {
    return path.substring(from.getPath().length());
  }

  /** The call, as the registry must get it. */
  Call reroute(Call call) throws Refused {
    String uri = call.head().uri();
    if (!uri.startsWith(from.getRawPath())) {
      throw new Refused("network.malformed", "Write the registry's address as " + from + ".");
    }
    HttpRequest head =
        new DefaultHttpRequest(
            HttpVersion.HTTP_1_1,
            call.head().method(),
            to.getRawPath() + uri.substring(from.getRawPath().length()),
            call.head().headers().copy());
    if (!from.equals(to)) {
      head.headers().remove("Authorization").remove("Cookie");
    }
    login.ifPresent(header -> head.headers().set("Authorization", header));
    Target target = Target.of(to);
    boolean ruled = target.equals(call.to().target()) && call.to().reach() == Reach.ANY;
    // An operator who names a registry names its address. Nobody has done so for a public one.
    Reach reach = ruled || login.isPresent() || !from.equals(to) ? Reach.ANY : Reach.PRIVATE;
    return call.as(
        new Destination(
            target, "https".equals(to.getScheme()), ruled ? call.to().address() : target, reach),
        head);
  }
}
