package dev.cordon.review.approval;

import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.run.Approval;
import dev.cordon.platform.run.Command;
import dev.cordon.platform.run.Run;
import dev.cordon.schemas.avro.ApprovalDecided;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.RunFailed;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;

/** Owes a question for each held command and sealed change, and an end to each that lapses. */
public final class ApprovalDuty implements Duty<SpecificRecord> {
  @Override
  public List<SpecificRecord> owed(Run run, Instant now) {
    if (run.hasEnded()) {
      return List.of();
    }
    List<SpecificRecord> owed = new ArrayList<>();
    for (Command command : run.commands().open()) {
      if (command.isHeld()
          && run.approvals().find(Approval.idOfAction(run.id(), command.id())).isEmpty()) {
        owed.add(Questions.about(run, command));
      }
    }
    if (run.round().seal().isPresent() && run.review().isEmpty()) {
      Optional<String> refusal = run.round().assessment().orElseThrow().getRefusal();
      owed.add(
          refusal.isPresent()
              ? new RunFailed(new Failure("change_refused", refusal.get()))
              : Questions.aboutChange(run));
    }
    for (Approval approval : run.approvals().open()) {
      if (now.isAfter(approval.deadline())) {
        owed.add(
            new ApprovalDecided(
                approval.id(), ApprovalOutcome.unanswered, approval.request().getDigest(), null));
      }
    }
    return owed;
  }

  @Override
  public void perform(Run run, SpecificRecord event, Proposer log)
      throws IOException, InterruptedException {
    log.propose(run, event);
  }
}
