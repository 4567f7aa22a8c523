package dev.cordon.cli.follow;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.view.RunView;
import dev.cordon.cli.view.Timeline;
import java.util.Set;

/** Shows a run's timeline until it needs someone else: a reviewer, or an external agent. */
public final class ToReview implements Watcher {
  private static final Set<String> BEFORE_QUEUE = Set.of("RunAdmitted", "RunResumed", "NodeLost");
  private static final Set<String> BEFORE_READY = Set.of("SandboxStarted", "CommandEnded");

  private final Api api;
  private final String run;
  private final boolean external;
  private final Screen screen;
  private final Timeline timeline;
  private boolean mayBeQueued;
  private long seen;
  private long readyAt = Long.MAX_VALUE;
  private boolean mayBeReady;

  public ToReview(Api api, Json run, Screen screen) {
    this.api = api;
    this.run = run.text("id");
    this.external = run.text("agent").equals("external");
    this.screen = screen;
    this.timeline = new Timeline(screen);
  }

  @Override
  public void show(Json line) {
    timeline.accept(line);
    seen = Math.max(seen, line.number("seq"));
    mayBeQueued = BEFORE_QUEUE.contains(line.text("type"));
    mayBeReady |= line.text("type").equals("RunFailed");
    mayBeReady |= external && BEFORE_READY.contains(line.text("type"));
  }

  /** The server may be ahead of the stream, so what led up to being ready is shown first. */
  @Override
  public boolean hasSeenEnough() {
    if (mayBeQueued) {
      mayBeQueued = false;
      Json now = api.get("/v1/runs/" + run);
      if (!now.get("queue").text("reason").equals("starting")) {
        RunView.queue(screen, now);
      }
    }
    if (mayBeReady) {
      mayBeReady = false;
      Json now = api.get("/v1/runs/" + run);
      readyAt = now.is("ready") || isKept(now) ? now.number("seq") : Long.MAX_VALUE;
    }
    return seen >= readyAt;
  }

  /** A failed run that is kept does not close until its time has passed. */
  private static boolean isKept(Json run) {
    return run.text("state").equals("failed") && run.has("expires_at");
  }
}
