package dev.cordon.evidence.http;

import dev.cordon.evidence.index.Fact;
import dev.cordon.evidence.index.Index;
import dev.cordon.evidence.index.IndexEntry;
import dev.cordon.evidence.index.Registrar;
import dev.cordon.evidence.index.Standing;
import dev.cordon.evidence.retention.Collector;
import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.http.Page;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.retention.Retention;
import dev.cordon.platform.service.Settings;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.RunId;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Serves the index and what it says of each run, and takes holds and passes of retention. */
@RestController
@RequestMapping("/v1/evidence")
public class IndexRoutes {
  private static final int MAX_REASON_CHARS = 2000;
  private static final int MAX_HOLDS = 100;

  /** Where a run's bundle is. It is {@code missing} when it is gone and no removal is recorded. */
  enum Whereabouts {
    not_closed,
    kept,
    removed,
    missing
  }

  /** A run as the index has it. */
  record RecordView(
      String run,
      Optional<RunState> state,
      Optional<Instant> closedAt,
      Whereabouts bundle,
      List<String> holds,
      List<IndexEntry> entries) {}

  private final Runs runs;
  private final Index index;
  private final Registrar registrar;
  private final Collector collector;
  private final Blobs blobs;
  private final Settings settings;
  private final InstantSource clock;

  IndexRoutes(
      Runs runs,
      Index index,
      Registrar registrar,
      Collector collector,
      Blobs blobs,
      Settings settings,
      InstantSource clock) {
    this.runs = runs;
    this.index = index;
    this.registrar = registrar;
    this.collector = collector;
    this.blobs = blobs;
    this.settings = settings;
    this.clock = clock;
  }

  @GetMapping
  Page<RecordView> list(
      @RequestParam(defaultValue = "") String after,
      @RequestParam(defaultValue = Page.DEFAULT_LIMIT) int limit)
      throws IOException, InterruptedException {
    if (after.isEmpty()) {
      registrar.catchUp();
    }
    List<RunId> oneMore = index.runsAfter(after, Page.checked(limit) + 1);
    List<RecordView> views = new ArrayList<>();
    for (RunId run : oneMore.subList(0, Math.min(limit, oneMore.size()))) {
      views.add(view(run, index.standing(run)));
    }
    return new Page<>(
        views, oneMore.size() > limit ? Optional.of(views.get(limit - 1).run()) : Optional.empty());
  }

  @GetMapping("/index")
  void export(HttpServletResponse response) throws IOException, InterruptedException {
    registrar.catchUp();
    response.setContentType(MediaType.APPLICATION_NDJSON_VALUE);
    index.export(response.getOutputStream());
  }

  @GetMapping("/{id}/record")
  RecordView record(@PathVariable String id) throws IOException, InterruptedException {
    RunId run = known(id);
    return view(run, index.standing(run));
  }

  @PutMapping("/{id}/holds/{name}")
  RecordView hold(
      @PathVariable String id, @PathVariable String name, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    RunId run = known(id);
    Standing standing =
        index.add(
            Fact.hold(Fact.Kind.held, run, checked(name), caller.name(), reason(request)),
            now ->
                !now.isRemoved() && !now.holds().contains(name) && now.holds().size() < MAX_HOLDS);
    if (!standing.holds().contains(name)) {
      throw Problem.conflict(
          standing.isRemoved()
              ? "retention has removed the bundle of run " + run + " already"
              : "a run is under at most " + MAX_HOLDS + " holds");
    }
    return view(run, standing);
  }

  @DeleteMapping("/{id}/holds/{name}")
  RecordView release(
      @PathVariable String id, @PathVariable String name, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    RunId run = known(id);
    Fact release =
        Fact.hold(Fact.Kind.released, run, checked(name), caller.name(), reason(request));
    Standing standing = index.add(release, now -> now.holds().contains(name));
    if (standing.entries().stream()
        .noneMatch(entry -> entry.fact().hold().equals(release.hold()))) {
      throw Problem.notFound(
          "run " + run + " has no hold named " + name + "; it has " + standing.holds());
    }
    return view(run, standing);
  }

  @GetMapping("/gc")
  Collector.Report due(Caller caller) throws IOException, InterruptedException {
    return collector.collect(
        Retention.read(settings.home()), clock.instant(), caller.name(), false);
  }

  @PostMapping("/gc")
  Collector.Report collect(Caller caller) throws IOException, InterruptedException {
    return collector.collect(Retention.read(settings.home()), clock.instant(), caller.name(), true);
  }

  /** A run that the index or the logs tell of, with its close in the index if it has closed. */
  private RunId known(String id) throws IOException, InterruptedException {
    index.catchUp();
    if (!RunId.isValid(id) || index.standing(new RunId(id)).closed().isEmpty()) {
      registrar.register(Requests.run(runs, id).id());
    }
    return new RunId(id);
  }

  private RecordView view(RunId run, Standing standing) throws IOException {
    Optional<Fact.Closed> closed = standing.closed();
    Whereabouts bundle = Whereabouts.not_closed;
    if (standing.isRemoved()) {
      bundle = Whereabouts.removed;
    } else if (closed.isPresent()) {
      bundle =
          blobs.has(Digest.parse(closed.get().bundle())) ? Whereabouts.kept : Whereabouts.missing;
    }
    return new RecordView(
        run.value(),
        closed.map(Fact.Closed::state),
        closed.map(Fact.Closed::at),
        bundle,
        standing.holds(),
        standing.entries());
  }

  private static String checked(String name) {
    if (!RunId.isValid(name)) {
      throw Problem.badInput("a hold's name is " + RunId.RULE);
    }
    return name;
  }

  private static Optional<String> reason(HttpServletRequest request) throws IOException {
    byte[] body = Requests.body(request);
    Optional<String> reason =
        body.length == 0
            ? Optional.empty()
            : Document.parse("request", body).mapping("reason").get("reason").map(Value::text);
    if (reason.filter(text -> text.length() > MAX_REASON_CHARS).isPresent()) {
      throw Problem.badInput("a reason is at most " + MAX_REASON_CHARS + " characters");
    }
    return reason;
  }
}
