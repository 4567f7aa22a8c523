package dev.cordon.gateway.http;

import dev.cordon.gateway.preview.PreviewIntake;
import dev.cordon.gateway.preview.PreviewOrder;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.http.FromPages;
import dev.cordon.platform.http.Page;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.run.Preview;
import dev.cordon.schemas.run.Run;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Opens, lists and closes a run's previews. Their pages are served on another port. */
@RestController
@RequestMapping("/v1/runs/{id}/previews")
public class PreviewRoutes {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(50);

  private final Runs runs;
  private final PreviewIntake intake;
  private final InstantSource clock;

  PreviewRoutes(Runs runs, PreviewIntake intake, InstantSource clock) {
    this.runs = runs;
    this.intake = intake;
    this.clock = clock;
  }

  @PostMapping
  @FromPages
  ResponseEntity<PreviewView> open(
      @PathVariable String id, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    PreviewIntake.Opened opened =
        intake.open(
            Requests.run(runs, id).id(), PreviewOrder.read(Requests.document(request)), caller);
    return ResponseEntity.status(201)
        .header("Cache-Control", "no-store")
        .body(view(opened.run(), opened.id(), opened.url()));
  }

  @GetMapping
  Page<PreviewView> list(
      @PathVariable String id,
      @RequestParam Optional<String> after,
      @RequestParam(defaultValue = Page.DEFAULT_LIMIT) int limit)
      throws IOException {
    Run run = Requests.run(runs, id);
    Page<Preview> page = Page.of(run.previews().all(), Preview::id, after, limit);
    return new Page<>(
        page.items().stream().map(each -> view(run, each.id(), null)).toList(), page.next());
  }

  @GetMapping("/{preview}")
  @FromPages
  PreviewView show(
      @PathVariable String id,
      @PathVariable String preview,
      @RequestParam(defaultValue = "false") boolean wait)
      throws IOException, InterruptedException {
    Run run =
        runs.await(
            Requests.run(runs, id).id(),
            wait ? LONGEST_WAIT : Duration.ZERO,
            now -> !view(now, preview, null).state().equals("starting"));
    return view(run, preview, null);
  }

  @DeleteMapping("/{preview}")
  PreviewView close(@PathVariable String id, @PathVariable String preview, Caller caller)
      throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    intake.close(run, find(run, preview), caller);
    return view(Requests.run(runs, id), preview, null);
  }

  private PreviewView view(Run run, String id, @Nullable String url) {
    return PreviewView.of(run, find(run, id), url, clock.instant());
  }

  private static Preview find(Run run, String id) {
    return run.previews()
        .find(id)
        .orElseThrow(
            () -> Problem.notFound("run " + run.id() + " has no preview " + InputError.quote(id)));
  }
}
