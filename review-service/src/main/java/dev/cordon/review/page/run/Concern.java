package dev.cordon.review.page.run;

import dev.cordon.platform.run.Round;
import dev.cordon.platform.run.Validation;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.EvidenceSealed;
import dev.cordon.schemas.avro.Finding;
import dev.cordon.schemas.avro.FindingKind;
import dev.cordon.schemas.avro.Reproduction;
import dev.cordon.schemas.avro.Risk;
import dev.cordon.schemas.avro.ValidationEnded;
import java.util.ArrayList;
import java.util.List;

/**
 * One thing that needs a reviewer's attention.
 *
 * @param more how many paths or items there are besides those listed
 */
public record Concern(
    Risk risk,
    String heading,
    List<String> paths,
    List<String> items,
    List<String> commands,
    int more) {
  private static final int LISTED = 8;

  /** The policy's findings, and what has come to light since. The gravest come first. */
  public static List<Concern> of(Round round) {
    List<Finding> findings = round.assessment().map(ChangeAssessed::getAttention).orElse(List.of());
    List<Concern> all = new ArrayList<>();
    round
        .validation()
        .flatMap(Validation::end)
        .filter(end -> end.getVerdict() != Reproduction.reproduced)
        .map(ValidationEnded::getReason)
        .filter(reason -> findings.stream().noneMatch(it -> it.getMessage().equals(reason)))
        .ifPresent(reason -> all.add(of(Risk.high, reason, List.of())));
    round
        .seal()
        .map(EvidenceSealed::getGaps)
        .filter(gaps -> !gaps.isEmpty())
        .ifPresent(gaps -> all.add(of(Risk.high, "The evidence has gaps", gaps)));
    findings.forEach(finding -> all.add(of(finding)));
    if (findings.isEmpty()) {
      // An assessment of an earlier release has only the messages.
      round
          .assessment()
          .ifPresent(
              old -> old.getFindings().forEach(it -> all.add(of(old.getRisk(), it, List.of()))));
    }
    return all;
  }

  private static Concern of(Risk risk, String heading, List<String> items) {
    return new Concern(
        risk, heading, List.of(), first(items), List.of(), items.size() - first(items).size());
  }

  /** A message that ends in a list loses it, since the page lists the same with links. */
  private static Concern of(Finding finding) {
    List<String> paths = first(finding.getPaths());
    List<String> items = first(finding.getItems());
    int listed = items.isEmpty() ? paths.size() : items.size();
    int list = finding.getMessage().indexOf(": '");
    String heading =
        finding.getKind() == FindingKind.secret_held_back
            ? "Files that hold a secret were left out"
            : listed > 0 && list > 0
                ? finding.getMessage().substring(0, list)
                : finding.getMessage();
    int all = Math.max(finding.getCount(), finding.getItems().size());
    return new Concern(
        finding.getRisk(),
        heading,
        paths,
        items,
        first(finding.getCommands()),
        listed == 0 ? 0 : Math.max(0, all - listed));
  }

  private static List<String> first(List<String> all) {
    return all.subList(0, Math.min(LISTED, all.size()));
  }
}
