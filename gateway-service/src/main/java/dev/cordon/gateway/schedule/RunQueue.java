package dev.cordon.gateway.schedule;

import dev.cordon.gateway.fleet.Fleet;
import dev.cordon.schemas.avro.RunAssigned;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The queue as this replica sees it. Every replica can say the same of it. */
public final class RunQueue {
  private final Supplier<Collection<Run>> open;
  private final Fleet fleet;
  private final Supplier<Quotas> quotas;
  private final Instant startedAt;
  private final Map<Placement.Lane, Instant> served = new ConcurrentHashMap<>();

  public RunQueue(
      Supplier<Collection<Run>> open, Fleet fleet, Supplier<Quotas> quotas, Instant startedAt) {
    this.open = open;
    this.fleet = fleet;
    this.quotas = quotas;
    this.startedAt = startedAt;
  }

  /** Takes each event of the log, to know whose turn it has been. */
  public void folded(RunEvent event, Outcome outcome) {
    if (event.getBody() instanceof RunAssigned && outcome instanceof Outcome.Accepted accepted) {
      served.put(Placement.Lane.of(accepted.run()), event.getAt());
    }
  }

  /** The place of each run that must wait, and why it must. */
  public Map<RunId, Placement.Wait> waiting() {
    Map<RunId, Placement.Wait> waiting = new HashMap<>();
    plan()
        .forEach(
            (id, step) -> {
              if (step instanceof Placement.Wait wait) {
                waiting.put(id, wait);
              }
            });
    return waiting;
  }

  /** Why a submitter's next task must be refused, if it must. */
  public Optional<String> objection(String submitter) {
    return quotas.get().objection(submitter, open.get());
  }

  Map<RunId, Placement.Step> plan() {
    List<Run> runs = List.copyOf(open.get());
    return runs.stream().noneMatch(Run::awaitsNode)
        ? Map.of()
        : Placement.plan(runs, fleet.nodes(), quotas.get(), served, startedAt);
  }
}
