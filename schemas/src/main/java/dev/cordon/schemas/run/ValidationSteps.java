package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.ValidationEnded;
import dev.cordon.schemas.avro.ValidationRequested;
import java.util.Optional;

/** The transitions of a clean-room validation. Its two runs have logs of their own. */
final class ValidationSteps {
  private static final int MAX_IN_A_RUN = 100;

  private ValidationSteps() {}

  static void requested(Run run, ValidationRequested body, RunEvent event) {
    Fold.requireThisRound(run, event);
    Refusal.unless(
        run.state() == RunState.in_review || Validation.isAwaited(run),
        "the run is " + run.state() + ", and only a change in review can be validated");
    Refusal.unless(Validation.hasWork(run), "the task has no set-up and no checks to run again");
    Refusal.unless(Validation.underWay(run).isEmpty(), "a validation is under way");
    Refusal.unless(body.getNumber() == Validation.nextNumber(run), "it is not the next validation");
    Refusal.unless(
        body.getNumber() <= MAX_IN_A_RUN, "the run has used its " + MAX_IN_A_RUN + " validations");
    Refusal.unless(
        RunId.isValid(body.getBeforeRun()) && RunId.isValid(body.getAfterRun()),
        "its runs' ids are not valid");
    run.round.validation = new Validation(body, event.getBy(), event.getAt(), Optional.empty());
  }

  static void ended(Run run, ValidationEnded body, RunEvent event) {
    Validation begun =
        Validation.underWay(run)
            .filter(validation -> validation.number() == body.getNumber())
            .orElseThrow(() -> new Refusal("no such validation is under way"));
    run.round.validation =
        new Validation(begun.request(), begun.by(), begun.at(), Optional.of(body));
  }
}
