package dev.cordon.gateway.http;

import dev.cordon.gateway.intake.RunControl;
import dev.cordon.gateway.intake.TaskIntake;
import dev.cordon.gateway.schedule.Placement;
import dev.cordon.gateway.schedule.RunQueue;
import dev.cordon.platform.http.Page;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.task.TaskReader;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Starts, shows, finishes and cancels runs. */
@RestController
@RequestMapping("/v1/runs")
public class RunRoutes {
  private final Runs runs;
  private final RunControl control;
  private final TaskIntake intake;
  private final RunQueue queue;

  RunRoutes(Runs runs, RunControl control, TaskIntake intake, RunQueue queue) {
    this.queue = queue;
    this.runs = runs;
    this.control = control;
    this.intake = intake;
  }

  @PostMapping
  ResponseEntity<RunView> submit(HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    Task task = TaskReader.read(Requests.document(request));
    return answer(intake.submit(task, caller, UUID.randomUUID().toString(), Optional.empty()));
  }

  static ResponseEntity<RunView> answer(TaskIntake.Result result) {
    if (result instanceof TaskIntake.Refused refused) {
      throw refused.problem();
    }
    TaskIntake.Taken taken = (TaskIntake.Taken) result;
    return ResponseEntity.status(taken.isNew() ? 201 : 200)
        .location(URI.create("/v1/runs/" + taken.run().id()))
        .body(RunView.of(taken.run()));
  }

  @GetMapping
  Page<RunView> list(
      @RequestParam Optional<RunState> state,
      @RequestParam Optional<String> after,
      @RequestParam(defaultValue = Page.DEFAULT_LIMIT) int limit)
      throws IOException {
    Optional<Run> last =
        after.isPresent() ? Optional.of(Requests.run(runs, after.get())) : Optional.empty();
    List<Run> oneMore = runs.newest(state, last, Page.checked(limit) + 1);
    Map<RunId, Placement.Wait> waiting = queue.waiting();
    return Page.of(oneMore, run -> run.id().value(), Optional.empty(), limit)
        .map(run -> RunView.of(run, waiting));
  }

  @GetMapping("/{id}")
  RunView show(@PathVariable String id) throws IOException {
    Run run = Requests.run(runs, id);
    return RunView.of(run, run.awaitsNode() ? queue.waiting() : Map.of());
  }

  @PostMapping("/{id}/finish")
  RunView finish(@PathVariable String id, Caller caller) throws IOException, InterruptedException {
    control.finish(Requests.run(runs, id), caller);
    return show(id);
  }

  @PostMapping("/{id}/cancel")
  RunView cancel(@PathVariable String id, Caller caller) throws IOException, InterruptedException {
    control.cancel(Requests.run(runs, id), caller);
    return show(id);
  }
}
