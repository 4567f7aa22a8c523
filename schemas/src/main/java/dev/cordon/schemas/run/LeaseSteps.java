package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.LeaseEnded;
import dev.cordon.schemas.avro.LeaseSet;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.VariablesSet;
import java.util.List;
import java.util.Optional;

/** The transitions of a sandbox that a program has leased through an SDK. */
final class LeaseSteps {
  private LeaseSteps() {}

  static void set(Run run, LeaseSet body, RunEvent event) {
    requireNext(run, body.getNumber(), event);
    run.kept.lease =
        new Lease(
            body.getNumber(),
            event.getRound(),
            Optional.of(body.getEndsAt()),
            body.getPauses(),
            false);
  }

  /** Of an extension and a time-out, which have the same number, the first in the log stands. */
  static void ended(Run run, LeaseEnded body, RunEvent event) {
    requireNext(run, body.getNumber(), event);
    Lease lease = run.keeping().lease();
    Refusal.unless(
        !body.getTimedOut() || (lease.isUpAt(event.getAt()) && !run.keeping().isPausing()),
        "the lease's time is not up");
    run.kept.lease =
        new Lease(body.getNumber(), event.getRound(), lease.endsAt(), lease.pauses(), true);
  }

  static void variablesSet(Run run, VariablesSet body, RunEvent event) {
    Fold.requireNotEnded(run);
    Refusal.unless(run.kept.variables.isEmpty(), "the run has its variables already");
    run.kept.variables = List.copyOf(body.getNames());
  }

  private static void requireNext(Run run, int number, RunEvent event) {
    Fold.requireNotEnded(run);
    Fold.requireThisRound(run, event);
    Refusal.unless(run.isExternal(), "only a run with an external agent is leased");
    Refusal.unless(!run.keeping().lease().hasEnded(), "the lease has ended");
    Refusal.unless(number == run.kept.lease.number() + 1, "it is not the next lease");
  }
}
