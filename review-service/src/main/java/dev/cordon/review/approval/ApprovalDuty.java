package dev.cordon.review.approval;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.run.Action;
import dev.cordon.platform.run.Approval;
import dev.cordon.platform.run.Run;
import dev.cordon.schemas.avro.ActionDropped;
import dev.cordon.schemas.avro.ApprovalDecided;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.ApprovalRequested;
import dev.cordon.schemas.avro.ApprovalShared;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.RunFailed;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;

/** Owes a question for each held action and sealed change, and an end to each that lapses. */
public final class ApprovalDuty implements Duty<SpecificRecord> {
  private static final int MAX_SUMMARY_BYTES = 128 * 1024;

  @Override
  public List<SpecificRecord> owed(Run run, Instant now) {
    if (!run.isLive()) {
      return List.of();
    }
    List<SpecificRecord> owed = new ArrayList<>();
    // One at a time, so that each is weighed against every question before it.
    run.actions().open().stream()
        .filter(Action::awaitsQuestion)
        .findFirst()
        .ifPresent(held -> owed.add(ask(run, held)));
    if (!run.hasEnded() && run.round().seal().isPresent() && run.review().isEmpty()) {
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

  private static SpecificRecord ask(Run run, Action held) {
    ApprovalRequested question = Questions.about(run, held);
    List<Approval> waiting = run.approvals().open();
    for (Approval approval : waiting) {
      if (Questions.areAlike(approval.request(), question)) {
        return new ApprovalShared(held.id(), approval.id());
      }
    }
    int limit = run.terms().getLimits().getWaitingApprovals();
    if (waiting.size() >= limit) {
      return new ActionDropped(
          held.id(),
          "the run reached limits.waiting_approvals of "
              + limit
              + "; wait for an answer and try again");
    }
    return question.getSummary().getBytes(UTF_8).length > MAX_SUMMARY_BYTES
        ? new ActionDropped(held.id(), "it needs approval, and is too long to show to a reviewer")
        : question;
  }
}
