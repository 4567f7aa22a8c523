package dev.cordon.gateway.http;

import dev.cordon.gateway.intake.ForkOrder;
import dev.cordon.gateway.intake.TaskIntake;
import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.http.Page;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.json.AvroJson;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.run.Outcome;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.run.Snapshot;
import dev.cordon.platform.service.Settings;
import dev.cordon.platform.snapshot.SnapshotStore;
import dev.cordon.platform.value.RunId;
import dev.cordon.schemas.avro.AgentContinued;
import dev.cordon.schemas.avro.EgressTerms;
import dev.cordon.schemas.avro.PauseRequested;
import dev.cordon.schemas.avro.RewindRequested;
import dev.cordon.schemas.avro.RunResumed;
import dev.cordon.schemas.avro.RunState;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/**
 * Pauses, resumes, rewinds and forks runs. Each route waits until what it asked for is so, and
 * answers 202 if that takes too long.
 */
@RestController
@RequestMapping("/v1/runs/{id}")
public class KeepingRoutes {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(50);

  private static final int MAX_MESSAGE = 20_000;

  private final Runs runs;
  private final Proposals proposals;
  private final TaskIntake intake;
  private final Settings settings;
  private final SnapshotStore store;

  KeepingRoutes(Runs runs, Proposals proposals, TaskIntake intake, Settings settings)
      throws IOException {
    this.runs = runs;
    this.proposals = proposals;
    this.intake = intake;
    this.settings = settings;
    this.store = new SnapshotStore(settings.home());
  }

  @PostMapping("/pause")
  ResponseEntity<RunView> pause(@PathVariable String id, Caller caller)
      throws IOException, InterruptedException {
    Run run = settled(id, KeepingRoutes::isUnderWay);
    ensure(
        run,
        caller,
        new PauseRequested(run.keeping().nextRequest()),
        now -> now.keeping().isPausing() && !now.keeping().awaitsNode());
    run = settled(id, now -> now.keeping().isStowed() || !now.keeping().isPausing());
    if (!run.keeping().isPausing()) {
      List<Snapshot> snapshots = run.keeping().snapshots();
      throw Problem.conflict(
          run.hasEnded() || snapshots.isEmpty()
              ? "run " + id + " is " + run.state()
              : "the run goes on. "
                  + String.join(" ", snapshots.get(snapshots.size() - 1).taken().getWarnings()));
    }
    return answer(run, run.keeping().isStowed());
  }

  @PostMapping("/resume")
  ResponseEntity<RunView> resume(@PathVariable String id, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    Optional<String> node =
        body(request)
            .mapping("node")
            .get("node")
            .map(name -> name.oneOf(settings.nodes().keySet().toArray(String[]::new)));
    Run run = settled(id, now -> now.keeping().isStowed() || !now.keeping().isPausing());
    ensure(
        run,
        caller,
        new RunResumed(run.keeping().nextRequest(), node.orElse(null)),
        now -> now.keeping().awaitsNode() || (now.isAtWork() && !now.keeping().isPausing()));
    run = settled(id, KeepingRoutes::isUnderWay);
    return answer(run, isUnderWay(run));
  }

  @PostMapping("/rewind")
  ResponseEntity<RunView> rewind(@PathVariable String id, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    int snapshot = body(request).mapping("snapshot").require("snapshot").integer();
    Run run = settled(id, now -> isUnderWay(now) && !now.keeping().holdsCommands());
    ensure(run, caller, new RewindRequested(run.keeping().nextRequest(), snapshot), now -> false);
    run = settled(id, KeepingRoutes::isUnderWay);
    return answer(run, isUnderWay(run));
  }

  @PostMapping("/fork")
  ResponseEntity<RunView> fork(@PathVariable String id, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    Value body = body(request);
    Run run = checkpointed(id);
    return fork(run, ForkOrder.read(run, body), caller);
  }

  /** Tells the agent more. A run that has ended cannot hear it, so a fork of it does. */
  @PostMapping("/continue")
  ResponseEntity<RunView> carryOn(
      @PathVariable String id, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    Value written = body(request).mapping("message").require("message");
    String message = written.text();
    if (message.isBlank() || message.contains("\0") || message.length() > MAX_MESSAGE) {
      throw written.error("'message' is text of 1 to " + MAX_MESSAGE + " characters, with no NUL");
    }
    if (!Requests.run(runs, id).hasInsideAgent()) {
      throw Problem.conflict("run " + id + " has no agent inside its sandbox to continue");
    }
    Run run = settled(id, KeepingRoutes::canBeContinued);
    if (run.hasEnded()) {
      return fork(run, ForkOrder.continuing(run, message), caller);
    }
    ensure(run, caller, new AgentContinued(run.agent().nextContinuation(), message), now -> false);
    if (run.state() == RunState.paused) {
      ensure(
          run,
          caller,
          new RunResumed(run.keeping().nextRequest(), null),
          now -> now.state() != RunState.paused);
    }
    return answer(runs.find(run.id()).orElseThrow(), true);
  }

  /** Whether the run is not between two states in which its agent can be told more. */
  private static boolean canBeContinued(Run run) {
    return run.hasEnded()
        ? !run.holdsSandbox() && !run.keeping().holdsCommands()
        : run.review().isPresent()
            || run.agent().lastSession().filter(session -> session.end().isEmpty()).isPresent();
  }

  private ResponseEntity<RunView> fork(Run run, ForkOrder order, Caller caller)
      throws IOException, InterruptedException {
    RunId id = run.id();
    if (!Files.isDirectory(store.of(run.id()))) {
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

  @GetMapping("/snapshots")
  Page<Map<String, @Nullable Object>> snapshots(
      @PathVariable String id,
      @RequestParam Optional<String> after,
      @RequestParam(defaultValue = Page.DEFAULT_LIMIT) int limit)
      throws IOException, InterruptedException {
    return Page.of(
            checkpointed(id).keeping().snapshots(), it -> String.valueOf(it.number()), after, limit)
        .map(KeepingRoutes::view);
  }

  private static Map<String, @Nullable Object> view(Snapshot snapshot) {
    Map<String, @Nullable Object> fields = AvroJson.of(snapshot.taken());
    fields.put("at", snapshot.at());
    return fields;
  }

  /** Whether the run is not on its way to having a sandbox. */
  private static boolean isUnderWay(Run run) {
    return run.state() != RunState.queued
        && run.state() != RunState.preparing
        && (run.sandbox().isPresent() || !run.wantsSandbox());
  }

  /** The run, once the commands that have ended have their checkpoint. */
  private Run checkpointed(String id) throws IOException, InterruptedException {
    return settled(id, now -> !now.keeping().holdsCommands());
  }

  private Run settled(String id, Predicate<Run> condition)
      throws IOException, InterruptedException {
    return runs.await(Requests.run(runs, id).id(), LONGEST_WAIT, condition);
  }

  private void ensure(Run run, Caller caller, SpecificRecord event, Predicate<Run> done)
      throws IOException, InterruptedException {
    if (!done.test(run)
        && proposals.as(caller.name()).propose(run, event) instanceof Outcome.Refused refused
        && !done.test(runs.find(run.id()).orElseThrow())) {
      throw Problem.conflict(refused.reason());
    }
  }

  private static Value body(HttpServletRequest request) throws IOException {
    byte[] bytes = Requests.body(request);
    return bytes.length == 0 ? Document.parse("request", "{}") : Document.parse("request", bytes);
  }

  private static ResponseEntity<RunView> answer(Run run, boolean done) {
    return ResponseEntity.status(done ? 200 : 202).body(RunView.of(run));
  }
}
