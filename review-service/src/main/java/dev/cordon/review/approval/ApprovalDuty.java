package dev.cordon.review.approval;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.log.Proposer;
import dev.cordon.schemas.avro.ActionDropped;
import dev.cordon.schemas.avro.ApprovalDecided;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.ApprovalRequested;
import dev.cordon.schemas.avro.ApprovalShared;
import dev.cordon.schemas.avro.ApprovedByRule;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.avro.specific.SpecificRecord;

/** Owes a question for each held action and sealed change, and an end to each that lapses. */
public final class ApprovalDuty implements Duty<SpecificRecord> {
  private static final int MAX_SUMMARY_BYTES = 128 * 1024;

  private final Function<RunId, Optional<Run>> openRuns;

  public ApprovalDuty(Function<RunId, Optional<Run>> openRuns) {
    this.openRuns = openRuns;
  }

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
      owed.add(offer(run));
    }
    for (Approval approval : run.approvals().open()) {
      if (now.isAfter(approval.deadline())) {
        owed.add(
            new ApprovalDecided(
                approval.id(),
                ApprovalOutcome.unanswered,
                approval.request().getDigest(),
                null,
                List.of(),
                null));
      }
    }
    return owed;
  }

  @Override
  public void perform(Run run, SpecificRecord event, Proposer log)
      throws IOException, InterruptedException {
    log.propose(run, event);
  }

  /** No rule approves a change whose evidence has gaps. */
  private static SpecificRecord offer(Run run) {
    ChangeAssessed assessed = run.round().assessment().orElseThrow();
    if (assessed.getRefusal().isPresent()) {
      return new RunFailed(new Failure("change_refused", assessed.getRefusal().get()));
    }
    ApprovalRequested question = Questions.aboutChange(run);
    return assessed
        .getAutomatic()
        .filter(unused -> run.round().seal().orElseThrow().getGaps().isEmpty())
        .<SpecificRecord>map(
            rule ->
                new ApprovedByRule(
                    question.getApproval(), question, rule.getRule(), rule.getDraft()))
        .orElse(question);
  }

  /** What is approved for a run is approved for its clean rooms too. */
  private Optional<SpecificRecord> answered(Run run, Action held, ApprovalRequested question) {
    return standing(run, question)
        .<SpecificRecord>map(earlier -> new ApprovalShared(held.id(), earlier.id()))
        .or(
            () ->
                run.accepted()
                    .getValidates()
                    .flatMap(validated -> openRuns.apply(new RunId(validated.getRun())))
                    .flatMap(validated -> standing(validated, question))
                    .map(
                        earlier ->
                            new ApprovedByRule(
                                question.getApproval(),
                                question,
                                "approved for the run in " + earlier.id(),
                                false)));
  }

  private static Optional<Approval> standing(Run run, ApprovalRequested question) {
    return run.approvals().all().stream()
        .filter(earlier -> Questions.covers(earlier, question))
        .findFirst();
  }

  private SpecificRecord ask(Run run, Action held) {
    ApprovalRequested question = Questions.about(run, held);
    Optional<SpecificRecord> answered = answered(run, held, question);
    if (answered.isPresent()) {
      return answered.get();
    }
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
