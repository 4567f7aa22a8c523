package dev.cordon.review.delivery;

import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.run.Approval;
import dev.cordon.platform.run.Outcome;
import dev.cordon.platform.run.Run;
import dev.cordon.review.push.BranchPusher;
import dev.cordon.review.push.Push;
import dev.cordon.schemas.avro.ChangeDelivered;
import dev.cordon.schemas.avro.DeliveryKind;
import dev.cordon.schemas.avro.DeliveryStarted;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.WorkspaceReady;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/** Owes the delivery of each approved change. Its work is the tree to deliver. */
public final class DeliveryDuty implements Duty<String> {
  private final BranchPusher pusher;

  public DeliveryDuty(BranchPusher pusher) {
    this.pusher = pusher;
  }

  @Override
  public List<String> owed(Run run, Instant now) {
    return run.state() == RunState.delivering
        ? List.of(run.round().change().orElseThrow().getTree())
        : List.of();
  }

  /** Nothing leaves until the log has accepted the start, which a cancellation can still beat. */
  @Override
  public void perform(Run run, String tree, Proposer log) throws IOException, InterruptedException {
    if (!run.round().deliveryStarted()
        && log.propose(run, new DeliveryStarted(tree)) instanceof Outcome.Refused) {
      return;
    }
    DeliveryKind kind = run.task().getDeliver();
    ChangeDelivered.Builder delivered = ChangeDelivered.newBuilder().setKind(kind).setTree(tree);
    if (kind == DeliveryKind.branch) {
      delivered.setBranch(run.id().branch()).setCommit(pusher.push(pushOf(run, tree)));
    }
    log.propose(run, delivered.build());
  }

  /** All of it comes from the log, so a second try makes the very same commit. */
  private static Push pushOf(Run run, String tree) {
    Approval.Settlement approval = run.review().flatMap(Approval::settlement).orElseThrow();
    return new Push(
        run.task().getRepo().orElseThrow(),
        run.baseCommit(),
        run.workspace().flatMap(WorkspaceReady::getBaseRef),
        run.id().branch(),
        tree,
        run.round().capture().orElseThrow().getPack(),
        CommitMessage.of(run, approval.by()),
        approval.at(),
        run.round().capture().orElseThrow().getLfsObjects());
  }
}
