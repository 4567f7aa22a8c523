package dev.cordon.gateway.sdk;

import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.log.Proposer;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandSignalled;
import dev.cordon.schemas.avro.FinishRequested;
import dev.cordon.schemas.avro.LeaseEnded;
import dev.cordon.schemas.avro.PauseRequested;
import dev.cordon.schemas.avro.RunResumed;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.SignalName;
import dev.cordon.schemas.avro.SnapshotKind;
import dev.cordon.schemas.run.Keeping;
import dev.cordon.schemas.run.Lease;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.apache.avro.specific.SpecificRecord;

/** Pauses or finishes each leased run whose time is up, or whose sandbox was killed. */
public final class LeaseDuty implements Duty<SpecificRecord> {
  @Override
  public List<SpecificRecord> owed(Run run, Instant now) {
    Keeping keeping = run.keeping();
    Lease lease = keeping.lease();
    if (lease.number() == 0 || run.hasEnded()) {
      return List.of();
    }
    if (lease.hasEnded() && run.state() == RunState.paused) {
      return List.of(new RunResumed(keeping.nextRequest(), null)); // Only a node can capture.
    }
    if (keeping.isPausing() || run.round().finishRequested()) {
      return kills(run);
    }
    if (lease.hasEnded()) {
      return List.of(new FinishRequested());
    }
    if (!lease.isUpAt(now)) {
      return List.of();
    }
    if (!lease.pauses() || couldNotPause(run)) {
      return List.of(new LeaseEnded(lease.number() + 1, true));
    }
    return run.state() == RunState.running
        ? List.of(new PauseRequested(keeping.nextRequest()))
        : List.of();
  }

  @Override
  public void perform(Run run, SpecificRecord event, Proposer log)
      throws IOException, InterruptedException {
    log.propose(run, event);
  }

  /** A pause and a finish wait for foreground commands, and the SDKs' pause and kill do not. */
  private static List<SpecificRecord> kills(Run run) {
    return run.commands().open().stream()
        .filter(it -> it.isForeground() && it.request().getKind() == CommandKind.command)
        .filter(it -> !it.awaitsStart())
        .<SpecificRecord>map(it -> new CommandSignalled(it.id(), SignalName.KILL))
        .filter(kill -> run.signals().stream().noneMatch(sent -> sent.getBody().equals(kill)))
        .toList();
  }

  private static boolean couldNotPause(Run run) {
    return run.keeping().snapshots().stream()
        .anyMatch(
            it ->
                it.taken().getKind() == SnapshotKind.pause
                    && it.root().isEmpty()
                    && run.keeping().lease().isUpAt(it.at()));
  }
}
