package dev.cordon.executor.egress;

import dev.cordon.executor.gate.Verdicts;
import dev.cordon.executor.proxy.Gatekeeper;
import dev.cordon.executor.proxy.Ruling;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.NetworkAccess;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;

/** Puts the proxy's questions to the log, and reads its answers. */
final class Rulings {
  private Rulings() {}

  /**
   * A gatekeeper that knows what was ruled for the run's earlier sandboxes.
   *
   * @param endOf completes when a command is gone, and nobody waits for its question any more
   */
  static Gatekeeper gatekeeper(
      Run run,
      Verdicts verdicts,
      Function<Optional<String>, CompletableFuture<?>> endOf,
      Gatekeeper.Clocks clocks) {
    Gatekeeper gatekeeper =
        new Gatekeeper(
            (access, command) -> {
              CompletableFuture<Verdicts.Verdict> verdict = verdicts.ask(run, command, access);
              try {
                CompletableFuture.anyOf(verdict, endOf.apply(command)).get();
              } catch (InterruptedException | ExecutionException e) {
                throw new IOException("the sandbox is gone", e);
              } finally {
                verdict.cancel(false);
              }
              if (verdict.isCancelled()) {
                throw new IOException("its command ended before the decision");
              }
              return of(verdict.join());
            },
            clocks);
    for (Action action : run.actions().all()) {
      if (action.subject() instanceof NetworkAccess access && action.decision().isPresent()) {
        gatekeeper.keep(access, of(action, run));
      }
    }
    return gatekeeper;
  }

  private static Ruling of(Verdicts.Verdict verdict) {
    return verdict
        .action()
        .filter(action -> action.decision().isPresent())
        .map(action -> of(action, verdict.approver()))
        .orElseGet(
            () ->
                new Ruling(
                    "",
                    "network.undecided",
                    "No decision could be had: " + verdict.reason(),
                    Optional.empty(),
                    Optional.empty(),
                    false));
  }

  private static Ruling of(Action action, Run run) {
    return of(action, run.approverOf(action));
  }

  private static Ruling of(Action action, Optional<String> approver) {
    ActionDecided decision = action.decision().orElseThrow();
    NetworkAccess access = (NetworkAccess) action.subject();
    boolean cleared = action.state() == Action.State.cleared;
    String reason =
        action.state() == Action.State.denied || cleared
            ? decision.getReason()
            : "Access to %s is %s: %s (rule: %s)"
                .formatted(
                    access.getHost(),
                    action.state(),
                    action.reason().orElse(""),
                    decision.getRule());
    return new Ruling(
        action.id(),
        decision.getRule(),
        reason,
        decision.getGrant().filter(unused -> cleared),
        approver,
        (cleared && !action.once())
            || action.state() == Action.State.denied
            || action.state() == Action.State.rejected);
  }
}
