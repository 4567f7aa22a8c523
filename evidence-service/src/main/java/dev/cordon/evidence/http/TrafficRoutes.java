package dev.cordon.evidence.http;

import dev.cordon.evidence.traffic.InstallList;
import dev.cordon.evidence.traffic.Sbom;
import dev.cordon.evidence.traffic.TrafficLog;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.run.Run;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Serves what a run's proxies have recorded so far. */
@RestController
@RequestMapping("/v1/evidence/{id}")
public class TrafficRoutes {
  private final Runs runs;
  private final Outputs outputs;

  TrafficRoutes(Runs runs, Outputs outputs) {
    this.runs = runs;
    this.outputs = outputs;
  }

  @GetMapping("/traffic")
  void traffic(@PathVariable String id, HttpServletResponse response)
      throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    outputs.catchUp();
    response.setContentType(MediaType.APPLICATION_NDJSON_VALUE);
    new TrafficLog(outputs).write(run, response.getOutputStream());
  }

  @GetMapping("/installs")
  void installs(@PathVariable String id, HttpServletResponse response)
      throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    outputs.catchUp();
    response.setContentType(MediaType.APPLICATION_JSON_VALUE);
    response.getOutputStream().write(InstallList.of(run, outputs));
  }

  @GetMapping("/sbom")
  void sbom(@PathVariable String id, HttpServletResponse response)
      throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    outputs.catchUp();
    response.setContentType("application/vnd.cyclonedx+json");
    response.getOutputStream().write(Sbom.of(run, new TrafficLog(outputs)));
  }
}
