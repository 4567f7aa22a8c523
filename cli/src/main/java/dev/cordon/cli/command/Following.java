package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Patience;
import dev.cordon.cli.follow.Follower;
import dev.cordon.cli.follow.ToReview;
import dev.cordon.cli.follow.Watcher;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.cli.view.RunView;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;

/** What the commands that follow a run have in common. */
final class Following {
  private static final Set<String> BAD_ENDS = Set.of("failed", "rejected", "cancelled", "expired");

  private Following() {}

  /** Follows a run to review or its end, sums it up, and returns the exit code. */
  static int toReview(Session session, Json run, long after) throws IOException {
    Screen screen = session.progress();
    String id = run.text("id");
    follow(session, screen, true, id, after, new ToReview(session.api(), run, screen));
    Json now = session.api().get("/v1/runs/" + id);
    new RunView(screen.fresh().end(), session.hints()).outcome(now);
    session.answer(now);
    boolean checkFailed = now.list("checks").stream().anyMatch(check -> !check.is("passed"));
    return checkFailed || endedBadly(now) ? 1 : 0;
  }

  static boolean endedBadly(Json run) {
    return BAD_ENDS.contains(run.text("state"));
  }

  /** Follows a run. If a signal ends this process first, it says that the run goes on. */
  static void follow(
      Session session, Screen screen, boolean mayAsk, String run, long after, Watcher watcher)
      throws IOException {
    Thread farewell = new Thread(() -> sayItGoesOn(session, run));
    Runtime.getRuntime().addShutdownHook(farewell);
    try {
      new Follower(
              session.api(),
              session.terminal(),
              screen,
              session.hints(),
              mayAsk && !session.wantsJson())
          .follow(run, after, watcher);
    } finally {
      Runtime.getRuntime().removeShutdownHook(farewell);
    }
  }

  /** The run once it has closed, or as it stands when that takes too long to wait for. */
  static Json awaitClosed(Session session, String id) {
    Patience patience = new Patience(Duration.ofMinutes(2));
    Json run = session.api().get("/v1/runs/" + id);
    while (!run.is("cleaned") && !run.text("state").equals("in_review") && patience.pause()) {
      run = session.api().get("/v1/runs/" + id);
    }
    return run;
  }

  private static void sayItGoesOn(Session session, String run) {
    String message = "Stopped following. Run " + run + " goes on.";
    Json error = Json.object().with("cause", "interrupted").with("message", message);
    session.answer(Json.object().with("error", error.with("run", run)));
    Screen err = session.terminal().err().end().line(Style.NOTICE, message);
    session.hints().show(err, "next", "logs -f " + run, "follow it again");
    session.hints().show(err, "", "cancel " + run, "or end it");
    err.flush();
  }
}
