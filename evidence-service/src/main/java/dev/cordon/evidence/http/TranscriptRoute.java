package dev.cordon.evidence.http;

import dev.cordon.platform.http.Requests;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.output.Transcript;
import dev.cordon.schemas.run.Run;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Serves what a run's agent has said and done so far. */
@RestController
public class TranscriptRoute {
  private final Runs runs;
  private final Outputs outputs;

  TranscriptRoute(Runs runs, Outputs outputs) {
    this.runs = runs;
    this.outputs = outputs;
  }

  @GetMapping("/v1/evidence/{id}/transcript")
  void transcript(@PathVariable String id, HttpServletResponse response)
      throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    outputs.catchUp();
    response.setContentType(MediaType.APPLICATION_NDJSON_VALUE);
    Transcript.write(run, outputs, response.getOutputStream());
  }
}
