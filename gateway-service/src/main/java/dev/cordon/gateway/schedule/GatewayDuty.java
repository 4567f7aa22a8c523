package dev.cordon.gateway.schedule;

import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.ActionDropped;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Browsing;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Script;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.specific.SpecificRecord;

/** All that the gateway owes is events, so each piece of work is the event to propose. */
public final class GatewayDuty implements Duty<SpecificRecord> {
  /** How long an action waits for the policy service. */
  static final Duration DECISION_DEADLINE = Duration.ofMinutes(10);

  /** The exit code for a program that is not there. */
  private static final int NOT_FOUND = 127;

  @Override
  public List<SpecificRecord> owed(Run run, Instant now) {
    if (run.hasEnded() || run.node().isEmpty() || run.awaitsNode() || run.loss().isPresent()) {
      return List.of();
    }
    Optional<Failure> limit = RunLimits.reached(run, now);
    if (limit.isPresent()) {
      return List.of(new RunFailed(limit.get()));
    }
    List<SpecificRecord> owed = new ArrayList<>();
    for (Action action : run.actions().open()) {
      if (action.state() == Action.State.undecided
          && now.isAfter(action.requestedAt().plus(DECISION_DEADLINE))) {
        owed.add(new ActionDropped(action.id(), "the policy service gave no decision in time"));
      }
    }
    Script.Next next = Script.next(run);
    if (run.keeping().isPausing()
        && !(next instanceof Script.Step first && first.kind() == CommandKind.service)) {
      return owed; // A command that the pause waits for may itself wait for a service.
    }
    if (next instanceof Script.Step step && run.sandbox().isPresent()) {
      owed.add(Requested.command(run, step, Set.of()).build());
    } else if (next instanceof Script.Failed failed) {
      owed.add(
          run.agent().failure().map(RunFailed::new).orElseGet(() -> stepFailed(failed.command())));
    }
    return owed;
  }

  @Override
  public void perform(Run run, SpecificRecord event, Proposer log)
      throws IOException, InterruptedException {
    log.propose(run, event);
  }

  private static RunFailed stepFailed(Command command) {
    if (Browsing.isBrowser(command.request())
        && command.exitCode().equals(Optional.of(NOT_FOUND))) {
      return failed(
          "no_browser",
          "the sandbox has no Chromium; install it on the node, or name an image that has it");
    }
    return failed(
        command.request().getKind() + "_failed",
        "`%s`: %s%s"
            .formatted(
                Excerpt.of(command.request().getText(), 200),
                command.result(),
                command.reason().map(reason -> " (" + Excerpt.of(reason, 2000) + ")").orElse("")));
  }

  private static RunFailed failed(String cause, String message) {
    return new RunFailed(new Failure(cause, message));
  }
}
