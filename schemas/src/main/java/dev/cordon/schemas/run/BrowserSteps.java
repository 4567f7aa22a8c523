package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.BrowserDriven;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.ScreenshotTaken;
import java.util.Optional;

/** The transitions of a run's browser. */
final class BrowserSteps {
  private BrowserSteps() {}

  /** A page can write to the checkout through its server, so whoever drives has a hand in it. */
  static void driven(Run run, BrowserDriven body, RunEvent event) {
    requireDriver(run, event);
    Refusal.unless(body.getNumber() == Browsing.driven(run) + 1, "it is not the next number");
    Refusal.unless(
        body.getNumber() <= run.terms().getLimits().getActions(),
        "the run is past its limit on actions");
    run.round.driven++;
    run.authors = run.authors.plus(event.getBy());
  }

  static void screenshotTaken(Run run, ScreenshotTaken body, RunEvent event) {
    if (body.getOfTask()) {
      Fold.requireNotEnded(run);
      Fold.requireThisRound(run, event);
      Refusal.unless(
          event.getBy().equals(Writer.service("gateway"))
              && Script.next(run) instanceof Script.Screenshot,
          "the task awaits no screenshot");
    } else {
      requireDriver(run, event);
      Optional<String> full = Browsing.noRoom(run);
      Refusal.unless(full.isEmpty(), full.orElse(""));
    }
    Refusal.unless(
        body.getNumber() == Browsing.screenshots(run).size() + 1, "it is not the next number");
    run.round.screenshots = run.round.screenshots.plus(body);
    if (body.getProblem().isPresent()) {
      run.warnings =
          run.warnings.plus(
              "Round %d's screenshot of %s at %s: %s"
                  .formatted(
                      run.round.number(),
                      body.getUrl(),
                      body.getViewport(),
                      body.getProblem().get()));
    }
  }

  private static void requireDriver(Run run, RunEvent event) {
    Fold.requireNotEnded(run);
    Fold.requireThisRound(run, event);
    Refusal.unless(
        run.isExternal() && Writer.isPrincipal(event.getBy()),
        "only an external agent drives the browser");
    Refusal.unless(!run.round.finishRequested, "the run has been told to finish");
    Refusal.unless(run.sandbox != null, "no sandbox is live");
  }
}
