package dev.cordon.policy.egress;

import dev.cordon.platform.network.Scopes;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.EgressTerms;
import dev.cordon.schemas.avro.Forward;
import dev.cordon.schemas.avro.NetworkAccess;
import dev.cordon.schemas.avro.PackageLimits;
import dev.cordon.schemas.avro.PackageRegistry;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** All that a policy says of what may leave a sandbox and what may enter it. */
public record EgressRules(
    NetworkRules network,
    PackageLimits packages,
    List<PackageRegistry> registries,
    SecretRules secrets) {
  /** The limits of a policy with no {@code packages} section. */
  public static final PackageLimits NO_LIMITS =
      PackageLimits.newBuilder().setSystem(Decision.allow).build();

  /** Decides an access by a run on {@code repo}. */
  public ActionDecided decide(String action, NetworkAccess access, Optional<String> repo) {
    return new NetworkJudge(this, action, access, network.classesOf(repo)).decide();
  }

  public EgressTerms terms() {
    List<HostRule> opening = Stream.concat(allowing().stream(), network.ask().stream()).toList();
    return EgressTerms.newBuilder()
        .setReachable(network.fallback() != Decision.deny || !opening.isEmpty())
        .setBroad(network.isBroad())
        .setForwards(
            opening.stream()
                .filter(rule -> rule.listen().isPresent())
                .map(
                    rule ->
                        new Forward(
                            rule.listen().getAsInt(), rule.host(), rule.port().orElseThrow()))
                .distinct()
                .toList())
        .setRegistries(registries)
        .setExposed(secrets.exposed())
        .setForCommands(List.copyOf(secrets.forCommands().keySet()))
        .setBrokered(secrets.brokered())
        .setDenied(secrets.deny())
        .build();
  }

  /** Declaring a registry allows downloads from it. */
  List<HostRule> allowing() {
    return Stream.concat(
            registries.stream()
                .map(PackageRegistry::getManager)
                .distinct()
                .flatMap(
                    manager -> HostRule.downloads(Scopes.PRIVATE + manager, List.of()).stream()),
            network.allow().stream())
        .toList();
  }
}
