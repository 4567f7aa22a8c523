package dev.cordon.review.approval;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.avro.ApprovalAnswer;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.InstantSource;
import java.util.Optional;

/** Puts a reviewer's answer on the log. Of two at the same moment, the log picks the first. */
public final class Answers {
  private final Runs runs;
  private final Proposals proposals;
  private final InstantSource clock;

  public Answers(Runs runs, Proposals proposals, InstantSource clock) {
    this.runs = runs;
    this.proposals = proposals;
    this.clock = clock;
  }

  /** Returns {@link Ruling.Stands} or {@link Ruling.Refused}. */
  public Ruling submit(ApprovalAnswer answer, Caller reviewer)
      throws IOException, InterruptedException {
    Ruling ruling = rule(answer, reviewer);
    while (ruling instanceof Ruling.Counts counts) {
      Run run = runOf(answer.getApproval()).orElseThrow();
      Outcome outcome = proposals.as(reviewer.name()).propose(run, counts.event());
      if (outcome instanceof Outcome.Accepted accepted) {
        return new Ruling.Stands(
            accepted.run().approvals().find(answer.getApproval()).orElseThrow());
      }
      // Another's approval may have come first, which makes this one the last that is needed.
      ruling = rule(answer, reviewer);
      if (ruling.equals(counts)) {
        return new Ruling.Refused(
            Ruling.Cause.already_settled, ((Outcome.Refused) outcome).reason());
      }
    }
    return ruling;
  }

  public Optional<Approval> find(String id) throws IOException {
    return runOf(id).flatMap(run -> run.approvals().find(id));
  }

  private Ruling rule(ApprovalAnswer answer, Caller reviewer) throws IOException {
    return find(answer.getApproval())
        .map(approval -> Ruling.on(approval, answer, reviewer, clock.instant()))
        .orElseGet(
            () ->
                new Ruling.Refused(
                    Ruling.Cause.no_such_approval,
                    "there is no approval " + InputError.quote(answer.getApproval())));
  }

  private Optional<Run> runOf(String approval) throws IOException {
    Optional<RunId> id = Approval.runOf(approval);
    return id.isPresent() ? runs.find(id.get()) : Optional.empty();
  }
}
