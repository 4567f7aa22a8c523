package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.CloneAdmitted;
import dev.cordon.schemas.avro.CloneAdopted;
import dev.cordon.schemas.avro.CloneProposed;
import dev.cordon.schemas.avro.CloneRefused;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.WorkspaceReady;
import java.util.Optional;

/** The transitions by which a clone in the sandbox becomes the checkout of a run that has none. */
final class CloneSteps {
  private static final int MOST = 100;

  private CloneSteps() {}

  /** One that cannot be adopted is on the record all the same, so that the reviewer hears of it. */
  static void proposed(Run run, CloneProposed body, RunEvent event) {
    KeepingSteps.requireRunning(run);
    Refusal.unless(run.isExternal(), "only a run with an external agent adopts a clone");
    Refusal.unless(run.pendingClone().isEmpty(), "another clone is being fetched");
    Refusal.unless(body.getNumber() == run.clones.size() + 1, "it is not the next clone");
    Refusal.unless(body.getNumber() <= MOST, "a run proposes at most " + MOST + " clones");
    Refusal.unless(isPath(body.getFolder()), "its folder is no path");
    Clone clone = new Clone(body, Optional.empty(), false, Optional.empty());
    run.clones = run.clones.plus(clone);
    objection(run, clone.folder()).ifPresent(failure -> refuse(run, clone, failure));
  }

  static void admitted(Run run, CloneAdmitted body, RunEvent event) {
    Clone clone = pending(run, body.getNumber());
    Refusal.unless(clone.admission().isEmpty(), "the clone is admitted already");
    put(run, new Clone(clone.proposal(), Optional.of(body), false, Optional.empty()));
  }

  static void adopted(Run run, CloneAdopted body, RunEvent event) {
    Clone clone = pending(run, body.getNumber());
    CloneAdmitted admission =
        clone.admission().orElseThrow(() -> new Refusal("the clone is not admitted"));
    CloneProposed proposal = clone.proposal();
    put(run, new Clone(proposal, clone.admission(), true, Optional.empty()));
    run.cloneFolder = clone.folder();
    run.clonedTask =
        Task.newBuilder(run.accepted().getTask())
            .setRepo(admission.getRepo())
            .setRef(proposal.getRef().orElse("HEAD"))
            .setDeliver(proposal.getDeliver())
            .build();
    run.workspace =
        WorkspaceReady.newBuilder(run.workspace().orElseThrow())
            .setBaseCommit(proposal.getCommit().orElse(null))
            .setBaseRef(body.getBaseRef().orElse(null))
            .build();
    run.warnings = run.warnings.plusAll(body.getWarnings());
  }

  static void refused(Run run, CloneRefused body, RunEvent event) {
    refuse(run, pending(run, body.getNumber()), body.getFailure());
  }

  /** At the run's end. */
  static void drop(Run run) {
    run.pendingClone()
        .ifPresent(clone -> refuse(run, clone, new Failure("run_ended", "the run ended first")));
  }

  private static Optional<Failure> objection(Run run, SandboxPath folder) {
    if (Checkouts.placeOf(folder).isEmpty()) {
      return Optional.of(
          new Failure("unknown_folder", "it must be a folder under the home or under /workspace"));
    }
    if (run.round.number() > 1) {
      return Optional.of(new Failure("second_clone", "the first round has fixed the run's base"));
    }
    boolean isFree =
        run.task().getRepo().isEmpty()
            || (run.cloneFolder != null
                && Checkouts.placeOf(run.cloneFolder).equals(Checkouts.placeOf(folder)));
    return isFree
        ? Optional.empty()
        : Optional.of(
            new Failure("second_clone", "a run has one checkout, and that is " + run.checkout()));
  }

  private static boolean isPath(String text) {
    return text.indexOf('\0') < 0 && SandboxPath.of(text).value().equals(text);
  }

  private static Clone pending(Run run, int number) {
    return run.pendingClone()
        .filter(clone -> clone.number() == number)
        .orElseThrow(() -> new Refusal("no such clone waits"));
  }

  private static void refuse(Run run, Clone clone, Failure failure) {
    Clone refused = new Clone(clone.proposal(), clone.admission(), false, Optional.of(failure));
    put(run, refused);
    run.warnings = run.warnings.plus(refused.warning().orElseThrow());
  }

  private static void put(Run run, Clone clone) {
    run.clones = run.clones.with(clone.number() - 1, clone);
  }
}
