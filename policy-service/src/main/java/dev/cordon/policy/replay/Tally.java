package dev.cordon.policy.replay;

import dev.cordon.policy.replay.Subjects.Kind;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.run.RunId;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.avro.specific.SpecificRecord;

/** What a replay of one run has found. Differences that are alike are counted, and listed once. */
public final class Tally {
  private final String run;
  private final Map<List<String>, Difference> changed = new LinkedHashMap<>();
  private final Set<Unsure> unsure = new LinkedHashSet<>();
  private long decided;

  /** Something whose new decision needs a fact that was not recorded. */
  public record Unsure(String run, String action, String reason) {}

  Tally(RunId run) {
    this.run = run.value();
  }

  public List<Difference> changed() {
    return List.copyOf(changed.values());
  }

  public List<Unsure> unsure() {
    return List.copyOf(unsure);
  }

  /** How many decisions were made again. */
  public long decided() {
    return decided;
  }

  void decided(String id, SpecificRecord subject, Decision was, ActionDecided now) {
    decided(id, subject, was, now, Subjects::words);
  }

  /** As the other, where subjects with the same {@code likeness} are listed once. */
  <S extends SpecificRecord> void decided(
      String id, S subject, Decision was, ActionDecided now, Function<S, String> likeness) {
    decided++;
    if (was != now.getDecision()) {
      add(
          likeness.apply(subject),
          new Difference(
              run,
              Subjects.words(subject),
              was.name(),
              now.getDecision().name(),
              Subjects.kindOf(subject).word(),
              id,
              now.getRule(),
              now.getReason(),
              1));
    }
  }

  void decided(
      Kind kind, String id, String words, Object was, Object now, String rule, String reason) {
    decided++;
    if (!was.equals(now)) {
      add(
          words,
          new Difference(
              run, words, was.toString(), now.toString(), kind.word(), id, rule, reason, 1));
    }
  }

  void unsure(String words, String reason) {
    unsure.add(new Unsure(run, words, reason));
  }

  private void add(String likeness, Difference found) {
    changed.merge(
        List.of(found.kind(), likeness, found.was(), found.now(), found.rule()),
        found,
        (first, unused) -> first.again());
  }
}
