package dev.cordon.gateway.http;

import dev.cordon.gateway.intake.ForkOrder;
import dev.cordon.gateway.intake.RunControl;
import dev.cordon.gateway.intake.TaskIntake;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.service.Storage;
import dev.cordon.schemas.avro.EgressTerms;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Goes on from where a run has got to: in a fork, or by telling its agent more. */
@RestController
@RequestMapping("/v1/runs/{id}")
public class ForkRoutes {
  private static final int MAX_MESSAGE = 20_000;

  private final Runs runs;
  private final RunControl control;
  private final TaskIntake intake;
  private final Storage storage;

  ForkRoutes(Runs runs, RunControl control, TaskIntake intake, Storage storage) {
    this.runs = runs;
    this.control = control;
    this.intake = intake;
    this.storage = storage;
  }

  @PostMapping("/fork")
  ResponseEntity<RunView> fork(@PathVariable String id, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    Value body = Requests.documentOrEmpty(request);
    Run run = control.checkpointed(Requests.run(runs, id).id());
    return fork(run, ForkOrder.read(run, body), caller);
  }

  /** Tells the agent more. A run that has ended cannot hear it, so a fork of it does. */
  @PostMapping("/continue")
  ResponseEntity<RunView> carryOn(
      @PathVariable String id, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    Value written = Requests.documentOrEmpty(request).mapping("message").require("message");
    String message = written.text();
    if (message.isBlank() || message.contains("\0") || message.length() > MAX_MESSAGE) {
      throw written.error("'message' is text of 1 to " + MAX_MESSAGE + " characters, with no NUL");
    }
    Run asked = Requests.run(runs, id);
    if (!asked.hasInsideAgent()) {
      throw Problem.conflict("run " + id + " has no agent inside its sandbox to continue");
    }
    Run run = control.continuable(asked.id());
    return run.hasEnded()
        ? fork(run, ForkOrder.continuing(run, message), caller)
        : ResponseEntity.ok(RunView.of(control.tell(run, message, caller)));
  }

  private ResponseEntity<RunView> fork(Run run, ForkOrder order, Caller caller)
      throws IOException, InterruptedException {
    RunId id = run.id();
    if (!storage.hasSnapshots(id)) {
      throw new Problem(410, "gone", "the snapshots of run " + id + " have been removed");
    }
    // The values that a run was given go with its clean-up, and a fork could not recognise them.
    EgressTerms egress = run.terms().getEgress();
    if (run.hasEnded()
        && !run.isLive()
        && !(egress.getExposed().isEmpty() && egress.getForCommands().isEmpty())) {
      throw Problem.conflict(
          "run "
              + id
              + " has ended, and its files may hold a secret that it was given; fork such a run before it ends");
    }
    return RunRoutes.answer(intake.fork(order, caller));
  }
}
