package dev.cordon.gateway.schedule;

import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.run.Action;
import dev.cordon.platform.run.Command;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.run.Script;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.ActionDropped;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.Heartbeat;
import dev.cordon.schemas.avro.RunAssigned;
import dev.cordon.schemas.avro.RunFailed;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.apache.avro.specific.SpecificRecord;

/** All that the gateway owes is events, so each piece of work is the event to propose. */
public final class GatewayDuty implements Duty<SpecificRecord> {
  /** How long an action waits for the policy service. */
  static final Duration DECISION_DEADLINE = Duration.ofMinutes(10);

  private final Fleet fleet;

  public GatewayDuty(Fleet fleet) {
    this.fleet = fleet;
  }

  @Override
  public List<SpecificRecord> owed(Run run, Instant now) {
    if (run.hasEnded() || run.admission().isEmpty()) {
      return List.of();
    }
    if (run.node().isEmpty() || run.keeping().awaitsNode()) {
      return placement(run, fleet.alive(now)).stream().toList();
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

  /** With no node alive the run waits. When those alive all lack its runtime, it fails. */
  private static Optional<SpecificRecord> placement(Run run, SortedMap<String, Heartbeat> alive) {
    run.keeping().wantedNode().ifPresent(wanted -> alive.keySet().retainAll(Set.of(wanted)));
    String runtime = run.terms().getSandbox().getRuntime();
    List<String> able =
        alive.entrySet().stream()
            .filter(node -> node.getValue().getRuntimes().contains(runtime))
            .map(Map.Entry::getKey)
            .toList();
    if (!able.isEmpty()) {
      return Optional.of(
          new RunAssigned(able.get(Math.floorMod(run.id().hashCode(), able.size()))));
    }
    return alive.values().stream()
        .findFirst()
        .map(node -> node.getUnavailable().getOrDefault(runtime, "Run `cordon doctor` on a node."))
        .map(why -> failed("runtime_unavailable", "no node can run " + runtime + ". " + why));
  }

  private static RunFailed stepFailed(Command command) {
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
