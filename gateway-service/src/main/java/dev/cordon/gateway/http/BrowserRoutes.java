package dev.cordon.gateway.http;

import dev.cordon.gateway.browser.BrowserIntake;
import dev.cordon.gateway.browser.Launches;
import dev.cordon.gateway.preview.PreviewIntake;
import dev.cordon.gateway.preview.PreviewOrder;
import dev.cordon.platform.browser.OrderReader;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.run.Browsing;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.InstantSource;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Starts and drives a run's browser, and gives out URLs for its DevTools. */
@RestController
@RequestMapping("/v1/runs/{id}/browser")
public class BrowserRoutes {
  private static final String DEVTOOLS = "devtools";

  private record BrowserView(String command, String state) {}

  private final Runs runs;
  private final Launches launches;
  private final BrowserIntake intake;
  private final PreviewIntake previews;
  private final InstantSource clock;

  BrowserRoutes(
      Runs runs,
      Launches launches,
      BrowserIntake intake,
      PreviewIntake previews,
      InstantSource clock) {
    this.runs = runs;
    this.launches = launches;
    this.intake = intake;
    this.previews = previews;
    this.clock = clock;
  }

  @PostMapping
  ResponseEntity<BrowserView> start(@PathVariable String id, Caller caller)
      throws IOException, InterruptedException {
    Command browser = launches.start(Requests.run(runs, id).id(), caller);
    return ResponseEntity.status(browser.hasProcesses() ? 200 : 202)
        .body(new BrowserView(browser.id(), browser.state().name()));
  }

  @PostMapping("/{verb}")
  ResponseEntity<Object> perform(
      @PathVariable String id, @PathVariable String verb, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    if (!verb.equals(DEVTOOLS) && !OrderReader.VERBS.contains(verb)) {
      throw Problem.notFound(
          "a browser has no route %s; it has %s and %s"
              .formatted(InputError.quote(verb), String.join(", ", OrderReader.VERBS), DEVTOOLS));
    }
    Value body = Requests.documentOrEmpty(request);
    return ResponseEntity.status(verb.equals(DEVTOOLS) ? 201 : 200)
        .header("Cache-Control", "no-store")
        .body(
            verb.equals(DEVTOOLS)
                ? devTools(run, body, caller)
                : intake.perform(run.id(), verb, body, caller));
  }

  private PreviewView devTools(Run run, Value body, Caller caller)
      throws IOException, InterruptedException {
    body.mapping("ttl");
    PreviewOrder order = PreviewOrder.read(body.with("port", String.valueOf(Browsing.PORT)));
    if (run.admission().isPresent()) {
      PreviewIntake.requireAllowed(run, Browsing.PORT, caller); // Before a browser starts in vain.
    }
    launches.ready(run.id(), caller);
    PreviewIntake.Opened opened = previews.open(run.id(), order, caller);
    return PreviewView.of(
        opened.run(),
        opened.run().previews().find(opened.id()).orElseThrow(),
        opened.url(),
        clock.instant());
  }
}
