package dev.cordon.policy.change;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.policy.egress.EgressRules;
import dev.cordon.schemas.avro.ApprovalNeed;
import dev.cordon.schemas.avro.AutomaticApproval;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.DeliveryKind;
import dev.cordon.schemas.avro.Finding;
import dev.cordon.schemas.avro.FindingKind;
import dev.cordon.schemas.avro.Risk;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Judges a round's change: what needs attention, how much care that takes, and who must approve.
 * The same policy, events and blobs give the same answer at any later time.
 */
public final class Assessor {
  private static final int MOST_FINDINGS = 40;

  private Assessor() {}

  /** Judges the change of a run as it stands once that change is recorded. */
  public static ChangeAssessed assess(ChangeRules rules, EgressRules egress, Run run, Blobs blobs)
      throws IOException {
    byte[] names = blobs.read(run.round().change().orElseThrow().getAllPaths());
    List<String> paths =
        Stream.of(new String(names, UTF_8).split("\0", -1))
            .filter(path -> !path.isEmpty())
            .toList();
    return assess(rules, egress, run, paths, Dependencies.changes(run, paths, blobs));
  }

  /**
   * The same, from what the blobs hold.
   *
   * @param paths every changed path, relative to the checkout, with both names of a rename
   */
  static ChangeAssessed assess(
      ChangeRules rules,
      EgressRules egress,
      Run run,
      List<String> paths,
      List<String> dependencies) {
    ReviewRules review = rules.review();
    List<Finding.Builder> found = new ArrayList<>();
    List<ApprovalNeed> needs = new ArrayList<>(List.of(review.quorum().need("every change")));
    for (ReviewRules.Sensitive rule : review.sensitive()) {
      List<String> touched = rule.among(paths);
      Findings.ofPaths(
              FindingKind.sensitive_path,
              Risk.high,
              "Sensitive paths changed (" + rule.kind() + ")",
              touched)
          .ifPresent(finding -> found.add(finding.setCategory(rule.kind())));
      if (!touched.isEmpty() && !rule.quorum().isWithin(review.quorum())) {
        needs.add(rule.quorum().need("sensitive paths (" + rule.kind() + ")"));
      }
    }
    boolean sensitive = !found.isEmpty();
    dependencyFinding(paths, dependencies).ifPresent(found::add);
    CheckFindings checks = new CheckFindings(run, review.requiredChecks());
    found.addAll(checks.findings());
    run.round().change().orElseThrow().getTests().map(ReportFindings::of).ifPresent(found::addAll);
    found.addAll(PathFindings.of(run, paths));
    found.addAll(ConductFindings.of(run, egress.network().isBroad()));
    List<Finding> findings = gravest(found);

    Optional<String> refusal = rules.refusal(paths).or(() -> refusal(egress));
    Risk risk =
        refusal.isPresent()
            ? Risk.high
            : findings.stream().map(Finding::getRisk).findFirst().orElse(Risk.low);
    boolean free = refusal.isEmpty() && checks.blocks().isEmpty() && needs.size() == 1;
    return ChangeAssessed.newBuilder()
        .setRisk(risk)
        .setApprovalsNeeded(needs.stream().mapToInt(ApprovalNeed::getApprovals).max().orElseThrow())
        .setRefusal(refusal.orElse(null))
        .setFindings(findings)
        .setNeeds(needs)
        .setBlocks(checks.blocks())
        .setAutomatic(free ? automatic(review, run, risk, sensitive).orElse(null) : null)
        .build();
  }

  /** The gravest first. Where there are too many, the first of each kind stays. */
  private static List<Finding> gravest(List<Finding.Builder> found) {
    List<Finding> all =
        found.stream()
            .map(Finding.Builder::build)
            .sorted(Comparator.comparing(Finding::getRisk, Findings.RISING.reversed()))
            .toList();
    Set<FindingKind> kinds = EnumSet.noneOf(FindingKind.class);
    List<Finding> kept = new ArrayList<>();
    for (Finding finding : all) {
      if (kinds.add(finding.getKind())
          || kept.size() < MOST_FINDINGS - FindingKind.values().length) {
        kept.add(finding);
      }
    }
    return kept;
  }

  private static Optional<Finding.Builder> dependencyFinding(
      List<String> paths, List<String> changes) {
    List<String> files = paths.stream().filter(Dependencies::isManifest).toList();
    return Findings.ofItems(
            FindingKind.dependency_change, Risk.medium, "Dependencies changed", changes)
        .map(finding -> finding.setPaths(Findings.first(files)))
        .or(
            () ->
                Findings.ofPaths(
                    FindingKind.dependency_change,
                    Risk.medium,
                    "Files that name dependencies changed",
                    files));
  }

  private static Optional<String> refusal(EgressRules egress) {
    return egress.network().isBroad() && !egress.network().deliverCode()
        ? Optional.of(
            "the run had broad network access, so it delivers artifacts and no code; name its hosts, or set network.deliver_code: true")
        : Optional.empty();
  }

  /** What a person sent back is for a person to see again, here or on the forge. */
  private static Optional<AutomaticApproval> automatic(
      ReviewRules review, Run run, Risk risk, boolean sensitive) {
    Task task = run.task();
    for (ReviewRules.AutoApproval rule : review.autoApprove()) {
      if (run.round().number() == 1 && rule.covers(task.getRepo(), risk)) {
        return Optional.of(
            new AutomaticApproval(
                "review.auto_approve: %s up to %s risk".formatted(rule.repo(), rule.risk()),
                false));
      }
    }
    return review.draft() && !sensitive && task.getDeliver() == DeliveryKind.pull_request
        ? Optional.of(new AutomaticApproval("review.draft_pull_request", true))
        : Optional.empty();
  }
}
