package dev.cordon.review.validation;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.CheckComparison;
import dev.cordon.schemas.avro.CheckResult;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.Reproduction;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.ValidationEnded;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Script;
import dev.cordon.schemas.run.Validation;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Compares a run's own checks with those of its two clean rooms. */
final class Comparison {
  private static final int COMMAND_CHARS = 200;

  private Comparison() {}

  static ValidationEnded of(Run run, Validation validation, Run before, Run after) {
    ValidationEnded.Builder ended =
        ValidationEnded.newBuilder()
            .setNumber(validation.number())
            .setVerdict(Reproduction.inconclusive);
    if (!CleanRooms.belongs(before, run, validation)
        || !CleanRooms.belongs(after, run, validation)) {
      return ended.setReason("Inconclusive: another run has a clean room's id.").build();
    }
    List<Command> own = Script.checksRun(run);
    List<CheckComparison> checks =
        IntStream.range(0, own.size())
            .mapToObj(
                i ->
                    new CheckComparison(
                        Excerpt.of(own.get(i).request().getText(), COMMAND_CHARS),
                        resultOf(own.get(i)),
                        checkOf(before, i).map(Comparison::resultOf).orElse(null),
                        checkOf(after, i).map(Comparison::resultOf).orElse(null)))
            .toList();
    ended
        .setChecks(checks)
        .setFixedTests(TestShift.failingOnlyIn(before, after))
        .setBrokenTests(TestShift.failingOnlyIn(after, before));
    Optional<Command> broken = brokenStep(after);
    if (broken.isPresent()) {
      return ended
          .setVerdict(Reproduction.not_reproduced)
          .setReason(
              "Not reproduced: with the change, %s %s in the clean room.%s"
                  .formatted(
                      InputError.quote(broken.get().request().getText()),
                      broken.get().result(),
                      brokenStep(before).isPresent()
                          ? " The base alone cannot be set up either."
                          : ""))
          .build();
    }
    for (int i = 0; i < own.size(); i++) {
      Optional<Command> again = checkOf(after, i).filter(Comparison::ran);
      if (again.isPresent() && again.get().succeeded() != own.get(i).succeeded()) {
        return ended
            .setVerdict(Reproduction.not_reproduced)
            .setReason(
                "Not reproduced: %s: %s in the run, and %s in the clean room."
                    .formatted(
                        InputError.quote(checks.get(i).getCommand()),
                        own.get(i).result(),
                        again.get().result()))
            .build();
      }
    }
    List<String> hidden = TestShift.failingOnlyIn(after, run);
    if (!hidden.isEmpty()) {
      return ended
          .setVerdict(Reproduction.not_reproduced)
          .setReason(
              "Not reproduced: the test %s fails in the clean room, and did not in the run."
                  .formatted(InputError.quote(hidden.get(0))))
          .build();
    }
    Optional<String> obstacle = obstacle(after);
    return obstacle.isPresent()
        ? ended.setReason("Inconclusive: " + Excerpt.of(obstacle.get(), 1000)).build()
        : ended.setVerdict(Reproduction.reproduced).setReason(reproduced(checks)).build();
  }

  private static String reproduced(List<CheckComparison> checks) {
    long failed = checks.stream().filter(check -> !check.getAgent().getPassed()).count();
    if (checks.isEmpty()) {
      return "Reproduced: the set-up succeeds in the clean room. The task has no checks.";
    }
    return failed == 0
        ? "Reproduced: every check passes in the clean room too."
        : "Reproduced: %d of %d checks failed in the run, and in the clean room too."
            .formatted(failed, checks.size());
  }

  /** What kept the clean room from giving a result for every check. */
  private static Optional<String> obstacle(Run room) {
    if (room.state() != RunState.unchanged) {
      return Optional.of(
          "the clean room ended as "
              + room.state()
              + room.failure().map(it -> ": " + it.getMessage()).orElse("."));
    }
    return Script.checksRun(room).stream()
        .filter(check -> !ran(check))
        .findFirst()
        .map(
            check ->
                InputError.quote(check.request().getText())
                    + " was "
                    + check.result()
                    + " in the clean room.");
  }

  /** A set-up step or a service that ran, and failed the clean room by its own result. */
  private static Optional<Command> brokenStep(Run room) {
    return room.failure()
        .filter(failure -> Set.of("setup_failed", "service_failed").contains(failure.getCause()))
        .flatMap(
            failure ->
                room.commands().all().stream()
                    .filter(step -> failure.getCause().startsWith(step.request().getKind().name()))
                    .reduce((earlier, later) -> later))
        .filter(Comparison::ran);
  }

  private static boolean ran(Command command) {
    return Set.of(CommandState.exited, CommandState.timed_out, CommandState.out_of_memory)
        .contains(command.state());
  }

  private static Optional<Command> checkOf(Run room, int index) {
    return Script.checksRun(room).stream().skip(index).findFirst();
  }

  private static CheckResult resultOf(Command check) {
    return new CheckResult(check.succeeded(), check.result());
  }
}
