package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.ValidationEnded;
import dev.cordon.schemas.avro.ValidationRequested;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One clean-room validation of a round's change.
 *
 * @param by who asked for it: a principal, or the review service for a policy
 * @param end none while its runs go on
 */
public record Validation(
    ValidationRequested request, String by, Instant at, Optional<ValidationEnded> end) {

  /** The number of the run's next validation. */
  public static int nextNumber(Run run) {
    return 1
        + run.round().history().stream()
            .flatMap(round -> round.validation().stream())
            .mapToInt(Validation::number)
            .max()
            .orElse(0);
  }

  /** The validation whose result the run can still use. */
  public static Optional<Validation> underWay(Run run) {
    return run.round()
        .validation()
        .filter(validation -> validation.end().isEmpty())
        .filter(unused -> run.state() == RunState.capturing || run.state() == RunState.in_review);
  }

  /**
   * Whether the policy wants a validation of this round's change, which is not assessed until it
   * has ended.
   */
  public static boolean isAwaited(Run run) {
    return !run.hasEnded()
        && run.round().change().isPresent()
        && run.terms().getReview().getValidate()
        && run.round().assessment().isEmpty()
        && run.round().validation().flatMap(Validation::end).isEmpty()
        && hasWork(run);
  }

  /** Whether the task has anything to run again. */
  public static boolean hasWork(Run run) {
    return !run.task().getChecks().isEmpty() || !setupOf(run).isEmpty();
  }

  /** A clean room starts from no snapshot, so it also needs the set-up that a fork left out. */
  public static List<String> setupOf(Run run) {
    return Stream.concat(
            run.accepted().getParent().stream().flatMap(parent -> parent.getSetup().stream()),
            run.task().getSetup().stream())
        .toList();
  }

  public int number() {
    return request.getNumber();
  }
}
