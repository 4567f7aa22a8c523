package dev.cordon.evidence.compare;

import dev.cordon.evidence.compare.Cause.Kind;
import dev.cordon.evidence.compare.Cause.Pointer;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.log.PastRun;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Script;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Says why a run failed, changed nothing or left a check failing, as far as its events show. */
final class Diagnosis {
  private static final int MOST_REFUSALS = 5;
  private static final Set<String> LIMITS =
      Set.of(
          "run_timeout", "idle_timeout", "action_limit", "event_too_large", "template_too_large");
  private static final Set<String> OF_A_COMMAND =
      Set.of("setup_failed", "command_failed", "service_failed");

  private final PastRun past;
  private final Run run;
  private final Landmarks landmarks;

  Diagnosis(PastRun past, Landmarks landmarks) {
    this.past = past;
    this.run = past.run();
    this.landmarks = landmarks;
  }

  List<Cause> causes() throws IOException {
    if (run.state() == RunState.delivered || run.state() == RunState.cancelled) {
      return List.of();
    }
    List<Cause> causes = new ArrayList<>();
    if (run.failure().isPresent()) {
      causes.addAll(ofFailure(run.failure().get()));
    }
    for (Command check : Script.checksRun(run)) {
      if (!check.isOpen() && !check.succeeded()) {
        causes.addAll(ofCommand(check));
      }
    }
    if (run.state() == RunState.unchanged) {
      causes.add(
          new Cause(
              Kind.no_change, "The tree is the base's.", landmarks.last(ChangeRecorded.class)));
      causes.addAll(refusals(action -> true));
    }
    if (causes.isEmpty() && (run.failure().isPresent() || run.state() == RunState.rejected)) {
      String said = run.failure().map(Failure::getMessage).or(run.round()::comment).orElse("");
      causes.add(new Cause(Kind.unknown, Excerpt.of(said, 300), List.of()));
    }
    return causes.stream().distinct().toList();
  }

  private List<Cause> ofFailure(Failure failure) throws IOException {
    String message = Excerpt.of(failure.getMessage(), 300);
    if (LIMITS.contains(failure.getCause())) {
      return List.of(new Cause(Kind.timeout_or_limit, message, landmarks.last(RunFailed.class)));
    }
    if (failure.getCause().equals("change_refused")) {
      return List.of(new Cause(Kind.denied_action, message, landmarks.last(ChangeAssessed.class)));
    }
    if (!OF_A_COMMAND.contains(failure.getCause())) {
      return List.of();
    }
    // The run's own steps have a dot in their ids, and the first to fail ended the run.
    Optional<Command> failed =
        run.commands().all().stream()
            .filter(
                command -> command.id().contains(".") && !command.isOpen() && !command.succeeded())
            .filter(command -> failure.getCause().startsWith(command.request().getKind().name()))
            .reduce((first, second) -> second);
    return failed.isPresent() ? ofCommand(failed.get()) : List.of();
  }

  private List<Cause> ofCommand(Command command) throws IOException {
    if (command.action().wasRefused()) {
      return List.of(refusal(command.action()));
    }
    String words = InputError.quote(command.request().getText());
    Pointer end = landmarks.endOf(command.id());
    if (wasStoppedByALimit(command)) {
      String detail = words + ": " + command.reason().orElse(command.result());
      return List.of(new Cause(Kind.timeout_or_limit, detail, List.of(end)));
    }
    if (command.state() != CommandState.exited) {
      return List.of(new Cause(Kind.unknown, words + ": " + command.result(), List.of()));
    }
    // A refusal is named beside what the command said: it may have been of no consequence.
    List<Cause> causes =
        new ArrayList<>(refusals(action -> action.command().equals(Optional.of(command.id()))));
    Optional<String> missing = Complaints.ofMissingDependency(past, command);
    if (missing.isPresent()) {
      causes.add(new Cause(Kind.missing_dependency, words + ": " + missing.get(), List.of(end)));
    } else if (command.request().getKind() == CommandKind.check) {
      causes.add(
          passJustBefore(command)
              .map(
                  pass ->
                      new Cause(
                          Kind.flaky_check,
                          words + " passed, and then failed on the same files.",
                          List.of(pass, end)))
              .orElse(
                  new Cause(
                      Kind.failing_check, words + " " + command.result() + ".", List.of(end))));
    }
    return causes;
  }

  private static boolean wasStoppedByALimit(Command command) {
    return command.state() == CommandState.timed_out
        || command.state() == CommandState.out_of_memory
        || (command.state() == CommandState.killed
            && command.reason().orElse("").contains("limit"));
  }

  /** The same command, run the same way, with nothing that could write between it and the check. */
  private Optional<Pointer> passJustBefore(Command check) {
    List<Command> all = run.commands().all();
    int at = all.indexOf(check);
    if (at < 1) {
      return Optional.empty();
    }
    Command before = all.get(at - 1);
    boolean alike =
        before.succeeded()
            && before.request().getText().equals(check.request().getText())
            && before.request().getCwd().equals(check.request().getCwd())
            && before.request().getInputs().equals(check.request().getInputs());
    boolean undisturbed =
        !landmarks.writtenBetween(before.seq(), landmarks.endOf(check.id()).seq())
            && all.subList(0, at - 1).stream()
                .filter(other -> other.request().getKind() != CommandKind.service)
                .noneMatch(other -> other.hadProcessesAt(before.seq()));
    return alike && undisturbed ? Optional.of(landmarks.endOf(before.id())) : Optional.empty();
  }

  private List<Cause> refusals(Predicate<Action> wanted) {
    return run.actions().all().stream()
        .filter(action -> action.wasRefused() && wanted.test(action))
        .limit(MOST_REFUSALS)
        .map(this::refusal)
        .toList();
  }

  private Cause refusal(Action action) {
    String reason = action.decision().map(ActionDecided::getReason).orElse("");
    return new Cause(
        Kind.denied_action,
        action.state() + ": " + Excerpt.of(reason, 300),
        landmarks.refusalOf(action));
  }
}
