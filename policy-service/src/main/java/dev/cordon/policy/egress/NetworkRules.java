package dev.cordon.policy.egress;

import dev.cordon.platform.git.remote.RepoName;
import dev.cordon.platform.network.Wildcard;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.NetworkAccess;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A policy's {@code network} section.
 *
 * @param classifications for each classification, patterns for its repositories
 * @param deliverCode whether a run with broad access may still deliver a change
 */
public record NetworkRules(
    Decision fallback,
    List<HostRule> allow,
    List<HostRule> ask,
    List<HostRule> deny,
    Map<String, List<String>> classifications,
    boolean deliverCode) {

  /** The rule's name in a decision that no rule gave. */
  public static final String DEFAULT = "network.default";

  /** The rule's name for a connection that is let through so that each request can be decided. */
  public static final String BY_REQUEST = "network.requests";

  /** Stands in for a star while a pattern is read as a repository's name. */
  private static final String STAR = "0star0";

  /** The host, with its port unless that is one of the web's two. */
  public static String place(NetworkAccess access) {
    String host = access.getHost().contains(":") ? "[" + access.getHost() + "]" : access.getHost();
    return access.getPort() == 80 || access.getPort() == 443 ? host : host + ":" + access.getPort();
  }

  /** A classification's pattern in the form that {@link RepoName} gives, if it can match one. */
  public static Optional<String> repoPattern(String written) {
    String text = written.replace("*", STAR);
    boolean anyHost = written.matches("\\*\\*?(/.*)?");
    return nameOf(anyHost ? "https://" + text : text)
        .filter(unused -> !written.isBlank())
        .map(name -> name.replace(STAR, "*").replaceFirst("/$", ""));
  }

  public boolean isBroad() {
    return fallback == Decision.allow || allow.stream().anyMatch(HostRule::isBroad);
  }

  /** Repositories are compared as bindings compare them, so no spelling sheds a classification. */
  Set<String> classesOf(Optional<String> repo) {
    if (classifications.isEmpty()) {
      return Set.of();
    }
    return repo.flatMap(NetworkRules::nameOf).stream()
        .flatMap(
            name ->
                classifications.entrySet().stream().filter(entry -> names(entry.getValue(), name)))
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  private static boolean names(List<String> patterns, String name) {
    return patterns.stream()
        .flatMap(written -> repoPattern(written).stream())
        .anyMatch(pattern -> Wildcard.path(pattern, name));
  }

  private static Optional<String> nameOf(String address) {
    return RepoName.tryParse(address).map(name -> name.text().toLowerCase(Locale.ROOT));
  }
}
