package dev.cordon.platform.duty;

import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.run.Writer;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;

/** Makes the worker for a service's duty. */
public final class Duties {
  private final Runs runs;
  private final Proposals proposals;
  private final InstantSource clock;

  public Duties(Runs runs, Proposals proposals, InstantSource clock) {
    this.runs = runs;
    this.proposals = proposals;
    this.clock = clock;
  }

  /** For a service that writes the run log itself. */
  public <W> Reconciler<W> ofService(String service, Duty<W> duty) {
    return new Reconciler<>(service, duty, runs, proposals.as(Writer.service(service)), clock);
  }

  /** For a service of a node. It is asked only about that node's runs, and reports by its topic. */
  public <W> Reconciler<W> ofNode(String service, String node, Duty<W> duty) {
    Duty<W> own =
        new Duty<>() {
          @Override
          public List<W> owed(Run run, Instant now) {
            return run.isOn(node) ? duty.owed(run, now) : List.of();
          }

          @Override
          public void perform(Run run, W work, Proposer log)
              throws IOException, InterruptedException {
            duty.perform(run, work, log);
          }
        };
    return new Reconciler<>(service, own, runs, proposals.asNode(node), clock);
  }
}
