package dev.cordon.gateway.http;

import dev.cordon.gateway.intake.CommandIntake;
import dev.cordon.gateway.link.NodeLink;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.run.Outcome;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.value.SandboxPath;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.FileWritten;
import dev.cordon.schemas.avro.RunState;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.function.Predicate;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Reads and writes files as a run's sandbox sees them. */
@RestController
@RequestMapping("/v1/runs/{id}/files")
public class FileRoutes {
  private static final Duration PREPARATION = Duration.ofSeconds(50);

  private final Runs runs;
  private final Proposals proposals;
  private final NodeLink nodes;

  FileRoutes(Runs runs, Proposals proposals, NodeLink nodes) {
    this.runs = runs;
    this.proposals = proposals;
    this.nodes = nodes;
  }

  @GetMapping
  void read(@PathVariable String id, @RequestParam String path, HttpServletResponse response)
      throws IOException, InterruptedException {
    SandboxPath file = file(path);
    try (InputStream content = nodes.read(ready(id), file)) {
      response.setContentType(MediaType.APPLICATION_OCTET_STREAM_VALUE);
      content.transferTo(response.getOutputStream());
    }
  }

  @PutMapping
  FileView write(
      @PathVariable String id, @RequestParam String path, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    SandboxPath file = file(path);
    Run run = ready(id);
    BlobRef content =
        nodes.write(run, file, request.getInputStream(), request.getContentLengthLong());
    if (proposals.as(caller.name()).propose(run, new FileWritten(file.value(), content))
        instanceof Outcome.Refused) {
      throw Problem.conflict("the run finished while the file was being written");
    }
    return FileView.of(file.value(), content);
  }

  private Run ready(String id) throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    CommandIntake.requireDriven(run);
    Predicate<Run> ready = now -> now.sandbox().isPresent() && now.state() == RunState.running;
    run = runs.await(run.id(), PREPARATION, ready.or(Run::hasEnded));
    CommandIntake.requireDriven(run);
    if (!ready.test(run)) {
      throw Problem.unavailable("run " + id + " is still " + run.state() + "; try again");
    }
    return run;
  }

  private static SandboxPath file(String path) {
    if (path.isEmpty() || path.indexOf('\0') >= 0) {
      throw Problem.badInput("path must name a file, and hold no NUL");
    }
    return SandboxPath.of(path);
  }
}
