package dev.cordon.policy.duty;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.run.Action;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.run.Validation;
import dev.cordon.policy.change.Assessor;
import dev.cordon.policy.file.Policy;
import dev.cordon.policy.store.PolicyStore;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.ChangeAssessed;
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

  record Assess(int round) implements Work {}

  private final Pins pins;
  private final Blobs blobs;

  public PolicyDuty(PolicyStore store, Blobs blobs) {
    this.pins = new Pins(store, blobs);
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
