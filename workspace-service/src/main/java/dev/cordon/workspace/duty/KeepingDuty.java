package dev.cordon.workspace.duty;

import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.log.Proposer;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.workspace.keep.Keeper;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Owes the steps that keep a run's files. It takes turns at a run's folder with {@link
 * WorkspaceDuty}.
 */
public final class KeepingDuty implements Duty<Keeper.Step> {
  private static final Logger LOG = LoggerFactory.getLogger(KeepingDuty.class);

  private final Keeper keeper;
  private final WorkspaceDuty other;
  private final Function<RunId, Optional<Run>> openRuns;

  public KeepingDuty(Keeper keeper, WorkspaceDuty other, Function<RunId, Optional<Run>> openRuns) {
    this.keeper = keeper;
    this.other = other;
    this.openRuns = openRuns;
  }

  @Override
  public List<Keeper.Step> owed(Run run, Instant now) {
    return Keeper.next(run).stream().toList();
  }

  @Override
  public void perform(Run asked, Keeper.Step step, Proposer log)
      throws IOException, InterruptedException {
    try (Turns.Turn turn = other.turns().take(asked.id())) {
      Optional<Run> run =
          openRuns
              .apply(asked.id())
              .filter(
                  now ->
                      now.epoch() == asked.epoch() && Keeper.next(now).equals(Optional.of(step)));
      if (run.isPresent()
          && run.get().loss().isEmpty()
          && !other.awaitsExecutor(asked.id())
          && log.propose(run.get(), keeper.perform(run.get())) instanceof Outcome.Accepted accepted
          && accepted.run().keeping().isStowed()) {
        keeper.vacate(asked.id());
      }
    } catch (CancellationException e) {
      LOG.debug("{} is no longer owed to run {}", step.kind(), asked.id());
    }
  }
}
