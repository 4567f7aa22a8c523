package dev.cordon.gateway.http;

import dev.cordon.gateway.intake.TaskIntake;
import dev.cordon.platform.http.Page;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.run.Outcome;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.task.TaskReader;
import dev.cordon.schemas.avro.FinishRequested;
import dev.cordon.schemas.avro.RunCancelled;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.Task;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.avro.specific.SpecificRecord;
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
  private final Proposals proposals;
  private final TaskIntake intake;

  RunRoutes(Runs runs, Proposals proposals, TaskIntake intake) {
    this.runs = runs;
    this.proposals = proposals;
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
      int status = refused.cause() == TaskIntake.Cause.forbidden ? 403 : 409;
      throw new Problem(status, refused.cause().name(), refused.message());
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
    return Page.of(oneMore, run -> run.id().value(), Optional.empty(), limit).map(RunView::of);
  }

  @GetMapping("/{id}")
  RunView show(@PathVariable String id) throws IOException {
    return RunView.of(Requests.run(runs, id));
  }

  @PostMapping("/{id}/finish")
  RunView finish(@PathVariable String id, Caller caller) throws IOException, InterruptedException {
    return ensure(id, caller, new FinishRequested(), run -> run.round().finishRequested());
  }

  @PostMapping("/{id}/cancel")
  RunView cancel(@PathVariable String id, Caller caller) throws IOException, InterruptedException {
    return ensure(id, caller, new RunCancelled(), run -> run.state() == RunState.cancelled);
  }

  /** Proposes an event, unless what it brings about is so already: asking twice is no error. */
  private RunView ensure(String id, Caller caller, SpecificRecord event, Predicate<Run> done)
      throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    if (!done.test(run)
        && proposals.as(caller.name()).propose(run, event) instanceof Outcome.Refused refused
        && !done.test(Requests.run(runs, id))) {
      throw Problem.conflict(refused.reason());
    }
    return show(id);
  }
}
