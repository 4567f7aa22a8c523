package dev.cordon.gateway.schedule;

import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.log.Proposer;
import dev.cordon.schemas.avro.RunExpired;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/** Owes an end to each paused or kept run whose time has passed. */
public final class ExpiryDuty implements Duty<RunExpired> {
  @Override
  public List<RunExpired> owed(Run run, Instant now) {
    return run.keeping().expiry().filter(now::isAfter).map(passed -> new RunExpired()).stream()
        .toList();
  }

  @Override
  public void perform(Run run, RunExpired event, Proposer log)
      throws IOException, InterruptedException {
    log.propose(run, event);
  }
}
