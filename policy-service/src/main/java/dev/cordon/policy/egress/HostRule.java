package dev.cordon.policy.egress;

import dev.cordon.platform.network.Scopes;
import dev.cordon.platform.network.Target;
import dev.cordon.platform.network.Wildcard;
import dev.cordon.schemas.avro.NetworkAccess;
import dev.cordon.schemas.avro.RequestScope;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A rule for a host, or for a package manager's registries.
 *
 * @param host a name, an address, {@code *.NAME} or {@code *}; empty for a registry
 * @param registry a name in {@link NetworkAccess#getRegistries}
 * @param listen the sandbox's port that leads to the host, for plain TCP
 * @param inspect whether to open TLS though nothing else needs it
 * @param classifications those of the repositories that it is for; none means all
 */
public record HostRule(
    String host,
    Optional<String> registry,
    OptionalInt port,
    String purpose,
    RequestScope scope,
    Optional<String> connectTo,
    boolean privateAddresses,
    OptionalInt listen,
    boolean inspect,
    List<String> classifications) {

  /** The rules that let a manager download from its registries, and not publish. */
  public static List<HostRule> downloads(String registry, List<String> classifications) {
    return (registry.endsWith("npm")
            ? Stream.of(Scopes.DOWNLOADS, Scopes.NPM_AUDIT)
            : Stream.of(Scopes.DOWNLOADS))
        .map(
            scope ->
                new HostRule(
                    "",
                    Optional.of(registry),
                    OptionalInt.empty(),
                    "packages",
                    scope,
                    Optional.empty(),
                    false,
                    OptionalInt.empty(),
                    false,
                    classifications))
        .toList();
  }

  /** What decisions and records call it. */
  public String name() {
    return registry
        .map(name -> name.startsWith(Scopes.PRIVATE) ? "packages.registries" : "preset:" + name)
        .orElseGet(
            () ->
                String.join(
                    " ",
                    Stream.of(
                            String.join(",", scope.getMethods()),
                            port.isEmpty()
                                ? host
                                : (host.contains(":") ? "[" + host + "]" : host)
                                    + ":"
                                    + port.getAsInt(),
                            String.join(",", scope.getPaths()))
                        .filter(part -> !part.isEmpty())
                        .toList()));
  }

  /** Whether it names so many hosts that anyone can own one of them. */
  boolean isBroad() {
    return host.startsWith("*") && host.indexOf('.') == host.lastIndexOf('.');
  }

  /** An allow rule with no port is for the web's two; a deny or ask rule is for all. */
  boolean isFor(NetworkAccess access, boolean allowing) {
    if (registry.isPresent()) {
      return access.getRegistries().contains(registry.get());
    }
    boolean web = access.getPort() == 80 || access.getPort() == 443;
    return Wildcard.name(host, access.getHost())
        && (port.isPresent()
            ? port.getAsInt() == access.getPort()
            : !allowing || web || connectTo.isPresent())
        && (listen.isPresent()
            ? access.getTcp()
            : !access.getTcp() || (!allowing && Scopes.isEverything(scope)));
  }

  /**
   * An allow rule needs all of a repository's classifications. The others give up only on one that
   * is known to differ.
   */
  boolean isFor(Set<String> classes, boolean allowing) {
    return classifications.isEmpty()
        || (allowing
            ? !classes.isEmpty() && classifications.containsAll(classes)
            : classes.isEmpty() || !Collections.disjoint(classifications, classes));
  }

  /** The address that the rule gives in so many words, for which no guard is needed. */
  Optional<String> address(NetworkAccess access) {
    return connectTo.or(
        () ->
            Target.isAddress(host)
                ? Optional.of(new Target(host, access.getPort()).toString())
                : Optional.empty());
  }
}
