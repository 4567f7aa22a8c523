package dev.cordon.executor.gate;

import dev.cordon.platform.duty.Threads;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.avro.ActionDropped;
import dev.cordon.schemas.avro.ActionRequested;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.apache.avro.specific.SpecificRecord;

/** Asks the log whether something inside a sandbox may happen. Only a cleared action may. */
public final class Verdicts implements AutoCloseable {
  private static final Duration LOOK_AGAIN = Duration.ofMillis(500);

  private final Runs runs;
  private final Proposer log;
  private final AtomicLong count = new AtomicLong();
  private final ExecutorService askers = Executors.newCachedThreadPool(Threads.named("verdict"));

  /** Whether an action may happen, and if not, what to tell whoever tried it. */
  public record Verdict(
      boolean cleared, String reason, Optional<Action> action, Optional<String> approver) {}

  public Verdicts(Runs runs, Proposer log) {
    this.runs = runs;
    this.log = log;
  }

  /**
   * Requests an action in the run's live sandbox. The result never completes exceptionally. Cancel
   * it when whoever asked is gone, and the action is dropped with its approval.
   */
  public CompletableFuture<Verdict> ask(Run run, Optional<String> command, SpecificRecord subject) {
    return askIn(String.valueOf(run.sandboxes()), run, command, subject);
  }

  /** The same for any sandbox of the run, by a name that no other of them has. */
  public CompletableFuture<Verdict> askIn(
      String sandbox, Run run, Optional<String> command, SpecificRecord subject) {
    String id = Action.NODE_PREFIX + sandbox + "." + count.incrementAndGet();
    ActionRequested request = new ActionRequested(id, command.orElse(null), subject);
    CompletableFuture<Verdict> verdict = new CompletableFuture<>();
    askers.execute(
        () -> {
          try {
            verdict.complete(await(run, request, verdict::isDone));
          } catch (IOException | RuntimeException e) {
            verdict.complete(refused("no decision could be had: " + e.getMessage()));
          } catch (InterruptedException e) {
            verdict.complete(refused("the node is stopping"));
          }
        });
    return verdict;
  }

  @Override
  public void close() {
    Threads.stop(askers);
  }

  private Verdict await(Run run, ActionRequested request, BooleanSupplier abandoned)
      throws IOException, InterruptedException {
    if (log.propose(run, request) instanceof Outcome.Refused refused) {
      return refused(refused.reason());
    }
    Function<Run, Action> actionIn = now -> now.actions().find(request.getAction()).orElseThrow();
    while (true) {
      Run latest = runs.await(run.id(), LOOK_AGAIN, now -> !actionIn.apply(now).isOpen());
      Action action = actionIn.apply(latest);
      if (!action.isOpen()) {
        return new Verdict(
            action.state() == Action.State.cleared,
            explain(action),
            Optional.of(action),
            latest.approverOf(action));
      }
      if (abandoned.getAsBoolean()) {
        log.propose(run, new ActionDropped(action.id(), "its caller ended first"));
      }
    }
  }

  private static String explain(Action action) {
    String rule =
        action.decision().map(decision -> " (rule: " + decision.getRule() + ")").orElse("");
    String reason = action.reason().orElse("");
    return (action.state() == Action.State.denied ? "denied by policy: " : "") + reason + rule;
  }

  private static Verdict refused(String reason) {
    return new Verdict(false, reason, Optional.empty(), Optional.empty());
  }
}
