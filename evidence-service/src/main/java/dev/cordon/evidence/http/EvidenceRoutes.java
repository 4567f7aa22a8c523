package dev.cordon.evidence.http;

import dev.cordon.evidence.bundle.Records;
import dev.cordon.evidence.index.Fact;
import dev.cordon.evidence.index.Index;
import dev.cordon.evidence.index.IndexEntry;
import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.http.FromPages;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.avro.Artifact;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.ClosedRun;
import dev.cordon.schemas.avro.RunClosed;
import dev.cordon.schemas.run.Browsing;
import dev.cordon.schemas.run.Round;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Serves a run's evidence. None of it is read from a node. */
@RestController
@RequestMapping("/v1/evidence")
public class EvidenceRoutes {
  private final Runs runs;
  private final Blobs blobs;
  private final Index index;

  EvidenceRoutes(Runs runs, Blobs blobs, Index index) {
    this.runs = runs;
    this.blobs = blobs;
    this.index = index;
  }

  @GetMapping("/{id}/events")
  void events(@PathVariable String id, HttpServletResponse response) throws IOException {
    Run run = Requests.run(runs, id);
    response.setContentType(MediaType.APPLICATION_NDJSON_VALUE);
    Records.eventsJson(runs.history(), run, response.getOutputStream());
  }

  @GetMapping("/{id}/patch")
  void patch(@PathVariable String id, HttpServletResponse response) throws IOException {
    send(lastRecorded(id).change().orElseThrow().getPatch(), "text/x-diff", response);
  }

  @GetMapping("/{id}/artifacts")
  void artifact(@PathVariable String id, @RequestParam String path, HttpServletResponse response)
      throws IOException {
    Stream<Artifact> kept =
        path.startsWith("/")
            ? Browsing.screenshots(Requests.run(runs, id)).stream()
                .flatMap(taken -> Browsing.artifact(taken).stream())
            : lastRecorded(id).capture().orElseThrow().getArtifacts().stream();
    Artifact artifact =
        kept.filter(each -> each.getPath().equals(path))
            .findFirst()
            .orElseThrow(
                () -> Problem.notFound("run " + id + " has no artifact " + InputError.quote(path)));
    send(artifact.getContent(), MediaType.APPLICATION_OCTET_STREAM_VALUE, response);
  }

  @GetMapping("/{id}/artifacts-left-out")
  void leftOut(@PathVariable String id, HttpServletResponse response) throws IOException {
    Optional<BlobRef> list = lastRecorded(id).capture().orElseThrow().getLeftOut();
    response.setContentType(MediaType.APPLICATION_NDJSON_VALUE);
    if (list.isPresent()) {
      send(list.get(), MediaType.APPLICATION_NDJSON_VALUE, response);
    }
  }

  @FromPages
  @GetMapping("/{id}/bundle")
  void bundle(@PathVariable String id, HttpServletResponse response)
      throws IOException, InterruptedException {
    Optional<ClosedRun> summary =
        RunId.isValid(id) ? runs.closed().find(new RunId(id)) : Optional.empty();
    if (summary.isPresent()) {
      Optional<IndexEntry> removal = index.standing(new RunId(id)).first(Fact.Kind.removed);
      if (removal.isPresent()) {
        throw new Problem(
            410,
            "gone",
            "the bundle of run %s was removed at %s, as %s"
                .formatted(id, removal.get().at(), removal.get().fact().reason().orElse("")));
      }
      send(summary.get().getBundle(), "application/gzip", response);
      return;
    }
    // A run that has ended closes within moments, so that is waited for.
    Run run =
        runs.await(
            Requests.run(runs, id).id(),
            Duration.ofSeconds(30),
            now -> now.isClosed() || !now.hasEnded() || now.keeping().isKept());
    RunClosed closing =
        run.closing()
            .orElseThrow(
                () ->
                    Problem.conflict(
                        "run "
                            + id
                            + " is "
                            + run.state()
                            + "; its bundle is made when it closes"));
    send(closing.getBundle(), "application/gzip", response);
  }

  private Round lastRecorded(String id) throws IOException {
    return Requests.run(runs, id)
        .round()
        .lastRecorded()
        .orElseThrow(
            () ->
                Problem.notFound(
                    "run "
                        + id
                        + " has no captured change; for work under way, ask for the diff from snapshot 1"));
  }

  /** An agent chose these bytes, so a browser is told to save them and never to show them. */
  private void send(BlobRef blob, String type, HttpServletResponse response) throws IOException {
    try (InputStream in = blobs.open(blob)) {
      response.setContentType(type);
      response.setHeader("Content-Disposition", "attachment");
      response.setContentLengthLong(blob.getSize());
      in.transferTo(response.getOutputStream());
    }
  }
}
