package dev.cordon.executor.packages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.network.Scopes;
import dev.cordon.platform.network.Target;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.PackageRegistry;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A run's registries, and the addresses under which its sandbox finds them. */
public final class Registries {
  /** Gives a placeholder for a secret at a host. */
  @FunctionalInterface
  public interface Logins {
    Optional<String> placeholder(String secret, String host);
  }

  private final List<PackageRegistry> declared;
  private final List<PackageRegistry> ofNode;
  private final List<Route> routes = new ArrayList<>();

  public Registries(List<PackageRegistry> declared, List<PackageRegistry> ofNode, Logins logins) {
    this.declared = declared;
    this.ofNode = ofNode;
    declared.forEach(registry -> add(registry, true, logins));
    ofNode.forEach(registry -> add(registry, false, logins));
    routes.sort(Comparator.comparing(route -> -route.prefix().length()));
  }

  public List<String> at(Target target) {
    return routes.stream()
        .filter(route -> route.isAt(target))
        .map(Route::fact)
        .distinct()
        .sorted()
        .toList();
  }

  public List<String> at(Target target, String path) {
    return route(target, path).map(Route::fact).stream().toList();
  }

  Optional<Route> route(Target target, String path) {
    return routes.stream()
        .filter(route -> path.startsWith(route.prefix()) && route.isAt(target))
        .findFirst();
  }

  /** The policy's registries for a manager. */
  List<PackageRegistry> declared(String manager) {
    return declared.stream().filter(registry -> registry.getManager().equals(manager)).toList();
  }

  /** The address that takes the place of a manager's public registry, if any does. */
  Optional<String> replacement(String manager) {
    return Stream.concat(declared.stream(), ofNode.stream())
        .filter(registry -> registry.getManager().equals(manager) && registry.getScope().isEmpty())
        .map(PackageRegistry::getUrl)
        .findFirst()
        .filter(url -> !isPublic(manager, url))
        .map(Registries::inside);
  }

  /**
   * The sandbox's loopback is its own, and managers distrust plain HTTP, so those get another name.
   */
  static String inside(String url) {
    URI address = URI.create(url);
    Target target = Target.of(address);
    return "https".equals(address.getScheme())
            && !target.host().matches("localhost|127\\.[\\d.]+|[0:]+1")
        ? url
        : "https://registry-"
            + Digest.of(target.toString()).hex().substring(0, 8)
            + ".cordon.internal"
            + address.getRawPath();
  }

  private void add(PackageRegistry registry, boolean ofPolicy, Logins logins) {
    String manager = registry.getManager();
    // These two keep their files beside their index.
    String root =
        manager.equals("pip") || manager.equals("cargo")
            ? registry.getUrl().replaceFirst("(?<!/)/(\\+?simple|index)/$", "/")
            : registry.getUrl();
    URI to = URI.create(root);
    String fact = ofPolicy ? Scopes.PRIVATE + manager : manager;
    Optional<String> login =
        registry
            .getSecret()
            .flatMap(secret -> logins.placeholder(secret, Target.of(to).host()))
            .map(
                placeholder ->
                    registry.getBasic()
                        ? "Basic " + Base64.getEncoder().encodeToString(placeholder.getBytes(UTF_8))
                        : "Bearer " + placeholder);
    Stream.of(root, inside(root))
        .distinct()
        .forEach(from -> routes.add(new Route(manager, fact, URI.create(from), "", to, login)));
    PublicRegistry.of(manager)
        .ifPresent(
            usual -> {
              // Lockfiles and builds name these two by their public addresses, so those must lead
              // here.
              if (manager.equals("npm") || (manager.equals("maven") && !ofPolicy)) {
                String within = registry.getScope().map(scope -> scope + "/").orElse("");
                usual
                    .addresses()
                    .forEach(
                        from ->
                            routes.add(
                                new Route(manager, fact, URI.create(from), within, to, login)));
              }
              if (isPublic(manager, registry.getUrl())) {
                usual.companions().stream()
                    .map(URI::create)
                    .forEach(
                        own ->
                            routes.add(new Route(manager, fact, own, "", own, Optional.empty())));
              }
            });
  }

  private static boolean isPublic(String manager, String url) {
    return PublicRegistry.of(manager).filter(usual -> usual.addresses().contains(url)).isPresent();
  }
}
