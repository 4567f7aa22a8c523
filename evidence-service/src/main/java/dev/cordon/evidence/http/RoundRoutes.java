package dev.cordon.evidence.http;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.git.patch.RoundPatch;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.service.Settings;
import dev.cordon.schemas.run.Round;
import dev.cordon.schemas.run.Run;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Serves the patch of any round, and what changed from one round to another. */
@RestController
public class RoundRoutes {
  private final Runs runs;
  private final Blobs blobs;
  private final Path scratch;

  RoundRoutes(Runs runs, Blobs blobs, Settings settings) throws IOException {
    this.runs = runs;
    this.blobs = blobs;
    this.scratch = settings.folder("evidence").resolve("rounds");
  }

  @GetMapping("/v1/evidence/{id}/rounds/{number}/patch")
  void patch(
      @PathVariable String id,
      @PathVariable int number,
      @RequestParam Optional<Integer> since,
      HttpServletResponse response)
      throws IOException {
    Run run = Requests.run(runs, id);
    Round round = Requests.recorded(run, Optional.of(number));
    if (since.filter(earlier -> earlier >= number).isPresent()) {
      throw Problem.badInput("since must be a round before " + number);
    }
    Optional<Round> earlier = since.map(each -> Requests.recorded(run, Optional.of(each)));
    response.setContentType("text/x-diff");
    response.setHeader("Content-Disposition", "attachment");
    if (earlier.isPresent()) {
      RoundPatch.write(blobs, scratch, run, earlier.get(), round, response.getOutputStream());
    } else {
      try (InputStream patch = blobs.open(round.change().orElseThrow().getPatch())) {
        patch.transferTo(response.getOutputStream());
      }
    }
  }
}
