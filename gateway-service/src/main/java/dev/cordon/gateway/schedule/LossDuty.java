package dev.cordon.gateway.schedule;

import dev.cordon.gateway.fleet.Fleet;
import dev.cordon.platform.document.Sizes;
import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.log.Proposer;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.NodeLost;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.apache.avro.specific.SpecificRecord;

/** Owes each run that needs a dead node the event that frees it, and an end if it cannot move. */
public final class LossDuty implements Duty<SpecificRecord> {
  private final Fleet fleet;

  public LossDuty(Fleet fleet) {
    this.fleet = fleet;
  }

  @Override
  public List<SpecificRecord> owed(Run run, Instant now) {
    if (run.needsNode()) {
      String node = run.node().orElseThrow();
      if (run.isOverreported()) {
        // Nothing more that the node says is admitted, so the run must close without it.
        String why = "the node's events for the run passed " + Sizes.format(Run.MAX_REPORTED_BYTES);
        return List.of(
            run.hasEnded()
                ? new NodeLost(node, why)
                : new RunFailed(new Failure("report_limit", why)));
      }
      return fleet.node(node).loss().<SpecificRecord>map(why -> new NodeLost(node, why)).stream()
          .toList();
    }
    return run
        .loss()
        .filter(unused -> !run.hasEnded() && !run.keeping().isStowed())
        .<SpecificRecord>map(why -> new RunFailed(new Failure("node_lost", why)))
        .stream()
        .toList();
  }

  @Override
  public void perform(Run run, SpecificRecord event, Proposer log)
      throws IOException, InterruptedException {
    log.propose(run, event);
  }
}
