package dev.cordon.policy.egress;

import dev.cordon.platform.network.Wildcard;
import dev.cordon.schemas.avro.Decision;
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

  public boolean isBroad() {
    return fallback == Decision.allow || allow.stream().anyMatch(HostRule::isBroad);
  }

  /** An address that could lead out of a pattern's folder has no classification. */
  Set<String> classesOf(Optional<String> repo) {
    return repo.filter(address -> !address.contains("..") && !address.contains("%")).stream()
        .flatMap(
            address ->
                classifications.entrySet().stream()
                    .filter(
                        entry ->
                            entry.getValue().stream()
                                .anyMatch(pattern -> Wildcard.path(bare(pattern), bare(address)))))
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  private static String bare(String address) {
    return address.toLowerCase(Locale.ROOT).replaceFirst("(\\.git)?/?$", "");
  }
}
