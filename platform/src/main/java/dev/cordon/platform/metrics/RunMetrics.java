package dev.cordon.platform.metrics;

import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.ApprovalKind;
import dev.cordon.schemas.avro.RunClosed;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.SandboxStarted;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The figures of runs. Gauges come from the fold, which every replica has whole, so each gives the
 * same. An event is counted only by the replica that owns its run, so counts add up.
 */
public final class RunMetrics {
  private static final String WHOLE = " Every gateway gives the whole figure.";
  private static final Set<RunState> STATES = EnumSet.complementOf(EnumSet.of(RunState.unknown));

  private final Supplier<Collection<Run>> open;
  private final Predicate<RunId> owned;
  private final InstantSource clock;
  private final MeterRegistry registry;
  private final Timer decisions;
  private final Timer starts;

  public RunMetrics(
      Metrics metrics,
      Supplier<Collection<Run>> open,
      Predicate<RunId> owned,
      InstantSource clock) {
    this.open = open;
    this.owned = owned;
    this.clock = clock;
    registry = metrics.registry();
    decisions =
        Timer.builder("cordon.decision.latency")
            .description("From an action's request to the policy's answer.")
            .serviceLevelObjectives(
                Metrics.millis(5, 10, 25, 50, 100, 250, 500, 1000, 2500, 10_000, 60_000))
            .register(registry);
    starts =
        Timer.builder("cordon.start.latency")
            .description("From a task's acceptance to its first sandbox, the queue included.")
            .serviceLevelObjectives(
                Metrics.millis(
                    250, 500, 1000, 2500, 5000, 15_000, 60_000, 300_000, 900_000, 3_600_000))
            .register(registry);
    // A counter that is born at 1 would hide its first step from rate().
    EnumSet.range(RunState.delivered, RunState.expired).forEach(this::closed);
    metrics.gauges("cordon.runs", "Runs that are not closed." + WHOLE, "state", this::byState);
    metrics.gauge("cordon.queue.length", "Runs that wait for a node." + WHOLE, this::queueLength);
    metrics.gauge(
        "cordon.queue.oldest.seconds",
        "How long the queue's longest wait has lasted." + WHOLE,
        () -> ageOfOldest(queued().map(Run::updatedAt)));
    metrics.gauges(
        "cordon.approvals.waiting", "Questions for a person." + WHOLE, "kind", this::byKind);
    metrics.gauge(
        "cordon.approvals.oldest.seconds",
        "How long the oldest question has waited." + WHOLE,
        () -> ageOfOldest(waiting().map(Approval::requestedAt)));
  }

  /** Hears of events only from the end of the start's replay, so none is counted again. */
  public void folded(RunEvent event, Outcome outcome) {
    if (!(outcome instanceof Outcome.Accepted accepted) || !owned.test(accepted.run().id())) {
      return;
    }
    Run run = accepted.run();
    if (event.getBody() instanceof ActionDecided decided) {
      run.actions()
          .find(decided.getAction())
          .ifPresent(action -> decisions.record(between(action.requestedAt(), event.getAt())));
    } else if (event.getBody() instanceof SandboxStarted started && started.getSandbox() == 1) {
      starts.record(between(run.createdAt(), event.getAt()));
    } else if (event.getBody() instanceof RunClosed) {
      closed(run.state()).increment();
    }
  }

  private Counter closed(RunState state) {
    return Counter.builder("cordon.runs.closed")
        .description("Runs that closed, by how they ended.")
        .tag("state", state.name())
        .register(registry);
  }

  private Map<String, Integer> byState() {
    Map<String, Integer> counts = new HashMap<>();
    STATES.forEach(state -> counts.put(state.name(), 0));
    open.get().forEach(run -> counts.merge(run.state().name(), 1, Integer::sum));
    return counts;
  }

  private Map<String, Integer> byKind() {
    Map<String, Integer> counts = new HashMap<>();
    EnumSet.complementOf(EnumSet.of(ApprovalKind.unknown))
        .forEach(kind -> counts.put(kind.name(), 0));
    waiting().forEach(it -> counts.merge(it.request().getKind().name(), 1, Integer::sum));
    return counts;
  }

  private long queueLength() {
    return queued().count();
  }

  private Stream<Run> queued() {
    return open.get().stream().filter(run -> run.state() == RunState.queued);
  }

  private Stream<Approval> waiting() {
    return open.get().stream().flatMap(run -> run.approvals().open().stream());
  }

  private double ageOfOldest(Stream<Instant> times) {
    return times
        .min(Comparator.naturalOrder())
        .map(oldest -> between(oldest, clock.instant()).toMillis() / 1000.0)
        .orElse(0.0);
  }

  /** The two times may be of two machines, whose clocks differ a little. */
  private static Duration between(Instant from, Instant to) {
    return to.isAfter(from) ? Duration.between(from, to) : Duration.ZERO;
  }
}
