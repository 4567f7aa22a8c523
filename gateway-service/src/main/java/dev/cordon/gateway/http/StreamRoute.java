package dev.cordon.gateway.http;

import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.http.door.LongPolls;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.run.Run;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Follows a run as JSON lines: its events, with each command's output in its place. */
@RestController
public class StreamRoute {
  private static final Duration KEEP_ALIVE = Duration.ofSeconds(10);

  private final Runs runs;
  private final Outputs outputs;
  private final LongPolls polls;

  StreamRoute(Runs runs, Outputs outputs, LongPolls polls) {
    this.runs = runs;
    this.outputs = outputs;
    this.polls = polls;
  }

  @GetMapping("/v1/runs/{id}/stream")
  void stream(
      @PathVariable String id,
      @RequestParam(defaultValue = "0") int after,
      @RequestParam(defaultValue = "true") boolean follow,
      HttpServletResponse response)
      throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    if (after < 0 || after > run.events()) {
      throw Problem.badInput("after is from 0 to " + run.events() + ", this run's last event");
    }
    response.setContentType(MediaType.APPLICATION_NDJSON_VALUE);
    OutputStream out = response.getOutputStream();
    Timeline timeline = new Timeline(runs, outputs, run, after, line -> Json.writeLine(out, line));
    timeline.advance();
    while (follow && !timeline.isOver() && !polls.haveEnded()) {
      out.flush();
      if (polls
          .awaitSignal(
              run.id(), KEEP_ALIVE, () -> timeline.advance() ? Optional.of(true) : Optional.empty())
          .isEmpty()) {
        out.write('\n');
      }
    }
  }
}
