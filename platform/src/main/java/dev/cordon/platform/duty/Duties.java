package dev.cordon.platform.duty;

import dev.cordon.platform.log.Freshness;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Writer;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Predicate;

/** Makes the worker for a service's duty. */
public final class Duties {
  private final Runs runs;
  private final Planner planner;
  private final Proposals proposals;
  private final Ownership ownership;
  private final Freshness freshness;
  private final InstantSource clock;

  public Duties(
      Runs runs,
      Proposals proposals,
      Ownership ownership,
      Freshness freshness,
      InstantSource clock) {
    this.runs = runs;
    this.planner = new Planner(runs);
    this.proposals = proposals;
    this.ownership = ownership;
    this.freshness = freshness;
    this.clock = clock;
  }

  /** For a service that writes the run log itself. Each replica works on the runs that it owns. */
  public <W> Reconciler<W> ofService(String service, Duty<W> duty) {
    return new Reconciler<>(
        service,
        only(run -> ownership.owns(run.id()), duty),
        runs,
        planner,
        freshness,
        proposals.as(Writer.service(service)),
        clock);
  }

  /** For a service of a node. It is asked only about that node's runs, and reports by its topic. */
  public <W> Reconciler<W> ofNode(String service, String node, Duty<W> duty) {
    return new Reconciler<>(
        service,
        only(run -> run.isOn(node), duty),
        runs,
        planner,
        Freshness.ALWAYS,
        proposals.asNode(node),
        clock);
  }

  private static <W> Duty<W> only(Predicate<Run> mine, Duty<W> duty) {
    return new Duty<>() {
      @Override
      public List<W> owed(Run run, Instant now) {
        return mine.test(run) ? duty.owed(run, now) : List.of();
      }

      @Override
      public void perform(Run run, W work, Proposer log) throws IOException, InterruptedException {
        duty.perform(run, work, log);
      }
    };
  }
}
