package dev.cordon.policy.duty;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.log.Proposer;
import dev.cordon.policy.change.Assessor;
import dev.cordon.policy.file.Policy;
import dev.cordon.policy.store.PolicyStore;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.CloneProposed;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Validation;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Admits runs, decides their actions and assesses their changes. */
public final class PolicyDuty implements Duty<PolicyDuty.Work> {
  /** One thing that is owed. */
  public sealed interface Work {}

  record Admit() implements Work {}

  record Decide(String action) implements Work {}

  record JudgeClone(CloneProposed proposal) implements Work {}

  record Assess(int round) implements Work {}

  private final Pins pins;
  private final Admissions admissions;
  private final Blobs blobs;

  public PolicyDuty(PolicyStore store, Admissions admissions, Blobs blobs) {
    this.pins = new Pins(store, admissions, blobs);
    this.admissions = admissions;
    this.blobs = blobs;
  }

  @Override
  public List<Work> owed(Run run, Instant now) {
    if (!run.isLive()) {
      return List.of();
    }
    if (run.admission().isEmpty()) {
      return List.of(new Admit());
    }
    List<Work> work = new ArrayList<>();
    run.actions().open().stream()
        .filter(action -> action.state() == Action.State.undecided)
        .forEach(action -> work.add(new Decide(action.id())));
    run.pendingClone()
        .filter(clone -> clone.admission().isEmpty())
        .ifPresent(clone -> work.add(new JudgeClone(clone.proposal())));
    if (!run.hasEnded()
        && run.round().change().isPresent()
        && run.round().assessment().isEmpty()
        && !Validation.isAwaited(run)) {
      work.add(new Assess(run.round().number()));
    }
    return work;
  }

  @Override
  public void perform(Run run, Work work, Proposer log) throws IOException, InterruptedException {
    if (work instanceof Decide decide) {
      log.propose(run, decide(run, decide.action()));
    } else if (work instanceof JudgeClone judge) {
      log.propose(run, admissions.judge(run, judge.proposal(), pins.policyOf(run).egress()));
    } else if (work instanceof Assess) {
      log.propose(run, assess(run));
    } else {
      log.propose(run, pins.admit(run));
    }
  }

  private ActionDecided decide(Run run, String id) throws IOException {
    return Decider.decide(pins.policyOf(run), run, run.actions().find(id).orElseThrow());
  }

  private ChangeAssessed assess(Run run) throws IOException {
    Policy policy = pins.policyOf(run);
    return Assessor.assess(policy.changes(), policy.egress(), run, blobs);
  }
}
