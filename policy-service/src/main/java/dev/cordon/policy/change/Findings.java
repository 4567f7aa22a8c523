package dev.cordon.policy.change;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.Finding;
import dev.cordon.schemas.avro.FindingKind;
import dev.cordon.schemas.avro.Risk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Makes findings of a bounded size, whatever they are about. */
final class Findings {
  private static final List<Risk> RISKS = List.of(Risk.low, Risk.medium, Risk.high, Risk.unknown);

  static final Comparator<Risk> RISING = Comparator.comparingInt(RISKS::indexOf);

  private static final int MOST_NAMED = 10;
  private static final int MOST_LISTED = 50;
  private static final int LISTED_CHARS = 2000;
  private static final int ITEM_CHARS = 300;

  private Findings() {}

  static Finding.Builder of(FindingKind kind, Risk risk, String message) {
    return Finding.newBuilder().setKind(kind).setRisk(risk).setMessage(message);
  }

  /** A finding that names some paths, unless there are none. */
  static Optional<Finding.Builder> ofPaths(
      FindingKind kind, Risk risk, String lead, List<String> paths) {
    return naming(kind, risk, lead, paths).map(finding -> finding.setPaths(first(paths)));
  }

  /** A finding that names some other things, unless there are none. */
  static Optional<Finding.Builder> ofItems(
      FindingKind kind, Risk risk, String lead, List<String> items) {
    return naming(kind, risk, lead, items).map(finding -> finding.setItems(first(items)));
  }

  static List<String> first(List<String> all) {
    List<String> first = new ArrayList<>();
    int chars = 0;
    for (int i = 0; i < Math.min(all.size(), MOST_LISTED) && chars < LISTED_CHARS; i++) {
      first.add(Excerpt.of(all.get(i), ITEM_CHARS));
      chars += first.get(i).length();
    }
    return first;
  }

  static String named(List<String> all) {
    String first =
        all.stream().limit(MOST_NAMED).map(InputError::quote).collect(Collectors.joining(", "));
    return all.size() > MOST_NAMED ? first + " and " + (all.size() - MOST_NAMED) + " more" : first;
  }

  private static Optional<Finding.Builder> naming(
      FindingKind kind, Risk risk, String lead, List<String> all) {
    return all.isEmpty()
        ? Optional.empty()
        : Optional.of(of(kind, risk, lead + ": " + named(all) + ".").setCount(all.size()));
  }
}
