package dev.cordon.gateway.git;

import dev.cordon.gateway.intake.CommandIntake;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.door.LongPolls;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.avro.CloneProposed;
import dev.cordon.schemas.run.Clone;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;

/** Puts a clone on the log, and waits for the policy service and the node to take or refuse it. */
public record CloneIntake(Runs runs, Proposals proposals, LongPolls polls) {
  /** Within the minute that the SDKs give a command. */
  private static final Duration PATIENCE = Duration.ofSeconds(40);

  /** The clone may still be pending. It then goes on without the caller, and the capture waits. */
  public Clone propose(RunId id, CloneOrder order, Caller caller)
      throws IOException, InterruptedException {
    if (!caller.admin() && Remote.parse(order.repo()).isLocal()) {
      throw Problem.forbidden(
          "only an admin can name a path on the node; give the repository's URL");
    }
    while (true) {
      Run run = polls.await(id, PATIENCE, now -> now.pendingClone().isEmpty());
      CommandIntake.requireDriven(run);
      int number = run.clones().size() + 1;
      CloneProposed proposal =
          new CloneProposed(
              number,
              order.repo(),
              order.ref().orElse(null),
              order.commit().orElse(null),
              order.folder().value(),
              order.deliver());
      if (!(proposals.as(caller.name()).propose(run, proposal)
          instanceof Outcome.Refused refused)) {
        return polls
            .await(id, PATIENCE, now -> !now.clones().get(number - 1).isPending())
            .clones()
            .get(number - 1);
      }
      if (runs.find(id).orElseThrow().clones().size() < number) {
        throw Problem.conflict(refused.reason());
      }
    }
  }
}
