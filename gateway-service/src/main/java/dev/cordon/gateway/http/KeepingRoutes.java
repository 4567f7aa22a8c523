package dev.cordon.gateway.http;

import dev.cordon.gateway.intake.RunControl;
import dev.cordon.platform.http.Page;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.json.AvroJson;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.service.Settings;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Snapshot;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/**
 * Pauses, resumes and rewinds runs, and lists their snapshots. Each route waits until what it asked
 * for is so, and answers 202 if that takes too long.
 */
@RestController
@RequestMapping("/v1/runs/{id}")
public class KeepingRoutes {
  private final Runs runs;
  private final RunControl control;
  private final Settings settings;

  KeepingRoutes(Runs runs, RunControl control, Settings settings) {
    this.runs = runs;
    this.control = control;
    this.settings = settings;
  }

  @PostMapping("/pause")
  ResponseEntity<RunView> pause(@PathVariable String id, Caller caller)
      throws IOException, InterruptedException {
    Run run = control.pause(Requests.run(runs, id).id(), caller);
    return answer(run, run.keeping().isStowed());
  }

  @PostMapping("/resume")
  ResponseEntity<RunView> resume(@PathVariable String id, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    Optional<String> node =
        Requests.documentOrEmpty(request)
            .mapping("node")
            .get("node")
            .map(name -> name.oneOf(settings.nodes().keySet().toArray(String[]::new)));
    Run run = control.resume(Requests.run(runs, id).id(), node, caller);
    return answer(run, RunControl.isUnderWay(run));
  }

  @PostMapping("/rewind")
  ResponseEntity<RunView> rewind(@PathVariable String id, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    int snapshot =
        Requests.documentOrEmpty(request).mapping("snapshot").require("snapshot").integer();
    Run run = control.rewind(Requests.run(runs, id).id(), snapshot, caller);
    return answer(run, RunControl.isUnderWay(run));
  }

  @GetMapping("/snapshots")
  Page<Map<String, @Nullable Object>> snapshots(
      @PathVariable String id,
      @RequestParam Optional<String> after,
      @RequestParam(defaultValue = Page.DEFAULT_LIMIT) int limit)
      throws IOException, InterruptedException {
    return Page.of(
            control.checkpointed(Requests.run(runs, id).id()).keeping().snapshots(),
            it -> String.valueOf(it.number()),
            after,
            limit)
        .map(KeepingRoutes::view);
  }

  private static Map<String, @Nullable Object> view(Snapshot snapshot) {
    Map<String, @Nullable Object> fields = AvroJson.of(snapshot.taken());
    fields.put("at", snapshot.at());
    return fields;
  }

  private static ResponseEntity<RunView> answer(Run run, boolean done) {
    return ResponseEntity.status(done ? 200 : 202).body(RunView.of(run));
  }
}
