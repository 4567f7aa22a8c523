package dev.cordon.policy.change;

import dev.cordon.platform.output.ActionWords;
import dev.cordon.schemas.avro.EgressTerms;
import dev.cordon.schemas.avro.Finding;
import dev.cordon.schemas.avro.FindingKind;
import dev.cordon.schemas.avro.Parent;
import dev.cordon.schemas.avro.Risk;
import dev.cordon.schemas.avro.TrafficRecorded;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What a reviewer should know of what the run did, in every round: what it was refused, since a
 * script may have carried on without it; what a person let it do; and what it fetched and was
 * trusted with.
 */
final class ConductFindings {

  private ConductFindings() {}

  static List<Finding.Builder> of(Run run, boolean broad) {
    List<Finding.Builder> findings = new ArrayList<>();
    List<String> heldBack = run.round().capture().orElseThrow().getHeldBack();
    if (!heldBack.isEmpty()) {
      findings.add(
          Findings.of(
                  FindingKind.secret_held_back,
                  Risk.high,
                  String.join(" ", Findings.first(heldBack)))
              .setItems(Findings.first(heldBack))
              .setCount(heldBack.size()));
    }
    if (broad) {
      findings.add(
          Findings.of(FindingKind.broad_network, Risk.high, "The run had broad network access.")
              .setItems(Findings.first(run.namedInTraffic(TrafficRecorded::getReached))));
    }
    if (run.traffic().stream().anyMatch(sandbox -> sandbox.getInstalls().containsKey("apt"))) {
      findings.add(
          Findings.of(FindingKind.packages_fetched, Risk.high, "The run fetched system packages."));
    }
    Findings.ofItems(
            FindingKind.packages_fetched,
            Risk.high,
            "It fetched packages that no lockfile named",
            run.namedInTraffic(TrafficRecorded::getUnlocked))
        .ifPresent(findings::add);
    actions(
            run,
            FindingKind.action_denied,
            "Actions were denied, rejected or not answered",
            Action::wasRefused)
        .ifPresent(findings::add);
    actions(
            run,
            FindingKind.action_approved,
            "Actions were approved by a person",
            Action::wasApproved)
        .ifPresent(findings::add);
    run.accepted().getParent().map(ConductFindings::forked).ifPresent(findings::add);
    List<String> secrets = run.namedInTraffic(TrafficRecorded::getSecrets);
    Findings.ofItems(
            FindingKind.secret_used,
            riskOf(secrets, run.terms().getEgress()),
            "Secrets were used",
            secrets)
        .ifPresent(findings::add);
    return findings;
  }

  /** Without it, a fork would shed what counts against the run that it goes on from. */
  private static Finding.Builder forked(Parent parent) {
    return Findings.of(
        FindingKind.forked,
        parent.getUnvettedPackages() ? Risk.high : Risk.medium,
        "It goes on from run %s, whose actions are not listed here%s."
            .formatted(
                parent.getRun(),
                parent.getUnvettedPackages()
                    ? ", and which may have fetched packages that no lockfile named"
                    : ""));
  }

  /** A secret that only the proxy held was never in the sandbox. */
  private static Risk riskOf(List<String> secrets, EgressTerms terms) {
    return Collections.disjoint(secrets, terms.getExposed())
            && Collections.disjoint(secrets, terms.getForCommands())
        ? Risk.low
        : Risk.medium;
  }

  private static Optional<Finding.Builder> actions(
      Run run, FindingKind kind, String lead, Predicate<Action> which) {
    List<Action> actions = run.actions().all().stream().filter(which).toList();
    List<String> commands =
        actions.stream().flatMap(action -> action.command().stream()).distinct().toList();
    return Findings.ofItems(
            kind, Risk.medium, lead, actions.stream().map(ActionWords::of).distinct().toList())
        .map(finding -> finding.setCommands(Findings.first(commands)));
  }
}
