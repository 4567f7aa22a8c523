package dev.cordon.review.page.run;

import dev.cordon.review.approval.RoundFindings;
import dev.cordon.schemas.avro.EvidenceSealed;
import dev.cordon.schemas.avro.Finding;
import dev.cordon.schemas.avro.FindingKind;
import dev.cordon.schemas.avro.Risk;
import dev.cordon.schemas.run.Round;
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
    List<Concern> all = new ArrayList<>();
    round
        .seal()
        .map(EvidenceSealed::getGaps)
        .filter(gaps -> !gaps.isEmpty())
        .ifPresent(gaps -> all.add(of(Risk.high, "The evidence has gaps", gaps)));
    RoundFindings.of(round).forEach(finding -> all.add(of(finding)));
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
