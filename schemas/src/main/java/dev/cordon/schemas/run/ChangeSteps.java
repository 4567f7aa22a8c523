package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.CaptureAbandoned;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.ChangeDelivered;
import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.avro.CloneProposed;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.DeliveryStarted;
import dev.cordon.schemas.avro.EvidenceSealed;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunState;

/** The transitions of a round's change, from its capture to its delivery. */
final class ChangeSteps {
  private ChangeSteps() {}

  static void captured(Run run, ChangeCaptured body, RunEvent event) {
    Fold.requireThisRound(run, event);
    Refusal.unless(run.awaitsCapture(), "no capture is awaited");
    run.round.capture = body;
    run.warnings = run.warnings.plusAll(body.getWarnings());
  }

  static void abandoned(Run run, CaptureAbandoned body, RunEvent event) {
    Refusal.unless(
        run.hasEnded()
            && (run.awaitsCapture() || (run.awaitsRecording() && !Writer.isNode(event.getBy()))),
        "there is no capture to give up");
    run.round.abandoned = true;
    run.warnings = run.warnings.plus("the change was not kept: " + body.getFailure().getMessage());
  }

  static void recorded(Run run, ChangeRecorded body, RunEvent event) {
    Fold.requireThisRound(run, event);
    Refusal.unless(run.awaitsRecording(), "no patch is awaited");
    Refusal.unless(
        run.round.capture().orElseThrow().getTree().equals(body.getTree()),
        "it is not the captured tree");
    run.round.change = body;
    // A clean room only looks at another run's change, and has none of its own to deliver.
    if ((body.getFiles() == 0 || run.accepted().getValidates().isPresent()) && !run.hasEnded()) {
      LifeCycle.end(run, RunState.unchanged, event);
    }
  }

  static void assessed(Run run, ChangeAssessed body, RunEvent event) {
    Fold.requireNotEnded(run);
    Fold.requireThisRound(run, event);
    Refusal.unless(
        run.round.change != null && run.round.assessment == null, "no assessment is awaited");
    Refusal.unless(!Validation.isAwaited(run), "the change is not validated yet");
    run.round.assessment = body;
  }

  static void sealed(Run run, EvidenceSealed body, RunEvent event) {
    Fold.requireNotEnded(run);
    Fold.requireThisRound(run, event);
    Refusal.unless(run.round.assessment != null && run.round.seal == null, "no seal is awaited");
    Refusal.unless(body.getEvents() == run.events(), "the seal leaves events out");
    run.round.seal = body;
  }

  static void deliveryStarted(Run run, DeliveryStarted body, RunEvent event) {
    Refusal.unless(
        run.state() == RunState.delivering && !run.round.deliveryStarted,
        "no approved change awaits delivery");
    requireApprovedTree(run, body.getTree());
    run.round.deliveryStarted = true;
  }

  static void delivered(Run run, ChangeDelivered body, RunEvent event) {
    Fold.requireNotEnded(run);
    Refusal.unless(run.round.deliveryStarted, "delivery has not started");
    requireApprovedTree(run, body.getTree());
    run.round.delivery = body;
    run.warnings = run.warnings.plusAll(body.getWarnings());
    LifeCycle.end(run, RunState.delivered, event);
  }

  /** Whoever runs a command or writes a file in a run has a hand in its change. */
  static void noteAuthor(Run run, RunEvent event) {
    Object body = event.getBody();
    if ((body instanceof CommandRequested
            || body instanceof CloneProposed
            || Events.changesFiles(body))
        && Writer.isPrincipal(event.getBy())) {
      run.authors = run.authors.plus(event.getBy());
    }
  }

  private static void requireApprovedTree(Run run, String tree) {
    Refusal.unless(
        run.round.change().orElseThrow().getTree().equals(tree), "it is not the approved tree");
  }
}
