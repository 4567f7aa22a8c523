package dev.cordon.gateway.browser;

import dev.cordon.platform.browser.OrderReader;
import dev.cordon.platform.browser.Urls;
import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.ScreenshotTaken;
import dev.cordon.schemas.avro.TaskScreenshots;
import dev.cordon.schemas.run.Browsing;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Script;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** Takes the screenshots that a task asks for. One that fails is on the log as a problem. */
public final class ScreenshotDuty implements Duty<ScreenshotDuty.Due> {
  /** The node's answers that say nothing of the page, so that it is asked again. */
  private static final Set<Integer> PASSING = Set.of(409, 429, 503);

  /** The screenshot with this number. */
  public record Due(int number, Script.Screenshot shot) {}

  private final Launches launches;
  private final BrowserLink link;

  public ScreenshotDuty(Launches launches, BrowserLink link) {
    this.launches = launches;
    this.link = link;
  }

  @Override
  public List<Due> owed(Run run, Instant now) {
    return !run.task().getScreenshots().isEmpty()
            && run.isAtWork()
            && Script.next(run) instanceof Script.Screenshot shot
        ? List.of(new Due(Browsing.screenshots(run).size() + 1, shot))
        : List.of();
  }

  @Override
  public void perform(Run run, Due due, Proposer log) throws IOException, InterruptedException {
    TaskScreenshots server = due.shot().server();
    ScreenshotTaken.Builder taken =
        ScreenshotTaken.newBuilder()
            .setNumber(due.number())
            .setOfTask(true)
            .setUrl("http://localhost:" + server.getPort() + due.shot().path())
            .setViewport(server.getViewport());
    Optional<String> obstacle = due.shot().obstacle();
    if (obstacle.isPresent()) {
      taken.setProblem(launches.failure(run, run.commands().find(obstacle.get()).orElseThrow()));
    } else {
      photograph(run, due.shot(), taken);
    }
    log.propose(run, taken.build());
  }

  private void photograph(Run run, Script.Screenshot shot, ScreenshotTaken.Builder taken)
      throws IOException, InterruptedException {
    TaskScreenshots server = shot.server();
    Map<String, Object> order =
        Map.of(
            "port",
            server.getPort(),
            "path",
            shot.path(),
            "viewport",
            server.getViewport(),
            "full_page",
            server.getFullPage());
    try {
      ObjectNode page = link.send(run, OrderReader.PHOTOGRAPH, Json.bytes(order));
      taken.setImage(link.keep(page)).setProblem(doubt(page, server.getPort()).orElse(null));
    } catch (Problem problem) {
      if (PASSING.contains(problem.status())) {
        throw problem;
      }
      taken.setProblem(Excerpt.of(problem.detail(), 1000));
    }
  }

  /** Why a picture may not be of the page that the task meant. */
  private static Optional<String> doubt(ObjectNode page, int port) {
    int status = page.path("status").asInt(0);
    String url = page.path("url").asString("");
    if (status >= 400) {
      return Optional.of("the server answered " + status);
    }
    if (!url.startsWith("http://localhost:" + port + "/")) {
      return Optional.of("the page led to " + Urls.onRecord(url));
    }
    return Optional.of("the page had not finished loading")
        .filter(unused -> page.path("loading").asBoolean(false));
  }
}
