package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.PreviewCheckedOut;
import dev.cordon.schemas.avro.PreviewClosed;
import dev.cordon.schemas.avro.PreviewOpened;
import dev.cordon.schemas.avro.PreviewRemoved;
import dev.cordon.schemas.avro.PreviewStarted;
import dev.cordon.schemas.avro.PreviewStopped;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.Preview.Stage;
import java.util.Optional;

/** The transitions of a preview. None touches the run's workspace, commands or change. */
final class PreviewSteps {
  private static final int MAX_IN_A_RUN = 1000;
  private static final int MAX_AT_ONCE = 16;
  private static final int MAX_SANDBOXES_AT_ONCE = 3;

  private PreviewSteps() {}

  static void opened(Run run, PreviewOpened body, RunEvent event) {
    Fold.requireNotEnded(run);
    Fold.requireThisRound(run, event);
    Refusal.unless(RunId.isValid(body.getPreview()), "the preview's id is not valid");
    Refusal.unless(run.previews.find(body.getPreview()).isEmpty(), "the preview's id is taken");
    Refusal.unless(
        run.admission != null
            && run.terms().getSandbox().getPreviewPorts().contains(body.getPort()),
        "the policy's sandbox.preview_ports does not hold port " + body.getPort());
    Refusal.unless(
        run.previews.size() < MAX_IN_A_RUN, "the run has used its " + MAX_IN_A_RUN + " previews");
    boolean ofReview = body.getTree().isPresent();
    int most = ofReview ? MAX_SANDBOXES_AT_ONCE : MAX_AT_ONCE;
    Refusal.unless(
        run.previews.open().stream().filter(other -> other.closedFor().isEmpty()).count() < most,
        "the run has " + most + " open previews already; close one");
    if (ofReview) {
      requireReviewed(run, body);
    } else {
      Refusal.unless(
          run.isAtWork() && body.getCommands().isEmpty(),
          "the run is " + run.state() + ", and a preview needs one that is at work or in review");
    }
    if (body.getPort() == Browsing.PORT) {
      Refusal.unless(
          run.isExternal() && !run.round.finishRequested,
          "DevTools is for an external agent that has not finished");
      run.authors = run.authors.plus(event.getBy()); // Its holder can write files.
    }
    keep(
        run,
        new Preview(event, ofReview ? Stage.AWAITS_CHECKOUT : Stage.SERVING, Optional.empty()));
  }

  static void checkedOut(Run run, PreviewCheckedOut body, RunEvent event) {
    move(run, body.getPreview(), Stage.AWAITS_CHECKOUT, Stage.STARTING);
  }

  static void started(Run run, PreviewStarted body, RunEvent event) {
    move(run, body.getPreview(), Stage.STARTING, Stage.SERVING);
  }

  static void closed(Run run, PreviewClosed body, RunEvent event) {
    Preview preview = find(run, body.getPreview());
    Refusal.unless(preview.closedFor().isEmpty(), "the preview is closed already");
    Stage next =
        preview.stage() == Stage.AWAITS_CHECKOUT ? Stage.AWAITS_REMOVAL : Stage.AWAITS_STOP;
    keep(
        run,
        new Preview(
            preview.opening(),
            preview.isOfReview() ? next : Stage.GONE,
            Optional.of(body.getReason())));
  }

  static void stopped(Run run, PreviewStopped body, RunEvent event) {
    move(run, body.getPreview(), Stage.AWAITS_STOP, Stage.AWAITS_REMOVAL);
    if (run.sandbox == null && !hasSandbox(run)) {
      run.actions.open().stream()
          .filter(action -> !action.isCommand())
          .forEach(action -> ActionSteps.drop(run, action, "the preview ended first", event));
    }
  }

  /** Whether a throwaway sandbox is at work, whose programs need decisions like any other's. */
  static boolean hasSandbox(Run run) {
    return run.previews.open().stream()
        .filter(Preview::isOfReview)
        .anyMatch(each -> each.stage() == Stage.STARTING || each.stage() == Stage.SERVING);
  }

  static void removed(Run run, PreviewRemoved body, RunEvent event) {
    move(run, body.getPreview(), Stage.AWAITS_REMOVAL, Stage.GONE);
  }

  /** Only a command that the policy cleared can have started, so nothing new is run. */
  private static void requireReviewed(Run run, PreviewOpened body) {
    Refusal.unless(run.state() == RunState.in_review, "the run is not in review");
    Refusal.unless(
        run.round.capture().map(ChangeCaptured::getTree).equals(body.getTree()),
        "it is not the tree under review");
    for (String id : body.getCommands()) {
      Refusal.unless(
          run.commands.find(id).flatMap(Command::start).isPresent(),
          "no command " + id + " was cleared and started in this run");
    }
  }

  private static void move(Run run, String id, Stage from, Stage to) {
    Preview preview = find(run, id);
    Refusal.unless(preview.stage() == from, "it is not the preview's next step");
    keep(run, preview.at(to));
  }

  private static Preview find(Run run, String id) {
    return run.previews.find(id).orElseThrow(() -> new Refusal("there is no such preview"));
  }

  private static void keep(Run run, Preview preview) {
    run.previews = run.previews.with(preview.id(), preview);
  }
}
