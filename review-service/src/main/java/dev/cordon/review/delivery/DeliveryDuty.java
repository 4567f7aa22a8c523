package dev.cordon.review.delivery;

import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.log.Proposer;
import dev.cordon.review.push.BranchPusher;
import dev.cordon.schemas.avro.ChangeDelivered;
import dev.cordon.schemas.avro.DeliveryKind;
import dev.cordon.schemas.avro.DeliveryStarted;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/** Owes the delivery of each approved change. */
public final class DeliveryDuty implements Duty<DeliveryDuty.Work> {
  /** What is owed. */
  public enum Work {
    /** Fails a run whose pull request has nowhere to go, before an agent spends anything on it. */
    FIND_FORGE,
    DELIVER
  }

  private final BranchPusher pusher;
  private final PullRequests pullRequests;

  public DeliveryDuty(BranchPusher pusher, PullRequests pullRequests) {
    this.pusher = pusher;
    this.pullRequests = pullRequests;
  }

  @Override
  public List<Work> owed(Run run, Instant now) {
    if (run.state() == RunState.delivering) {
      return List.of(Work.DELIVER);
    }
    boolean starting = !run.hasEnded() && run.lastSandbox().isEmpty();
    return starting && run.task().getDeliver() == DeliveryKind.pull_request
        ? List.of(Work.FIND_FORGE)
        : List.of();
  }

  /** Nothing leaves until the log has accepted the start, which a cancellation can still beat. */
  @Override
  public void perform(Run run, Work work, Proposer log) throws IOException, InterruptedException {
    if (work == Work.FIND_FORGE) {
      pullRequests.requireForge(run);
      return;
    }
    String tree = run.round().change().orElseThrow().getTree();
    if (!run.round().deliveryStarted()
        && log.propose(run, new DeliveryStarted(tree)) instanceof Outcome.Refused) {
      return;
    }
    DeliveryKind kind = run.task().getDeliver();
    ChangeDelivered.Builder delivered = ChangeDelivered.newBuilder().setKind(kind).setTree(tree);
    if (kind == DeliveryKind.branch) {
      delivered
          .setBranch(run.id().branch())
          .setCommit(pusher.push(Pushes.of(run, run.id().branch())));
    } else if (kind == DeliveryKind.pull_request) {
      pullRequests.deliver(run, delivered);
    }
    log.propose(run, delivered.build());
  }
}
