package dev.cordon.review.approval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.Role;
import dev.cordon.schemas.avro.ApprovalAnswer;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.ApprovalRequested;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.avro.Verdict;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Story;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;
import org.junit.jupiter.api.Test;

class ApprovalsTest {
  private final ApprovalDuty duty = new ApprovalDuty(id -> Optional.empty());

  @Test
  void aHeldCommandIsAskedAboutOnceAndLapsesOnce() {
    Story story = Story.external().requested("c").decided("c", Decision.ask);
    ApprovalRequested question = (ApprovalRequested) owed(story).get(0);
    assertThat(question.getSummary()).isEqualTo("text of c");

    assertThat(owed(story.then(question, "review").after(Story.APPROVAL_TIMEOUT))).isEmpty();
    story.after(Duration.ofMillis(1));
    story.then(owed(story).get(0), "review");

    assertThat(story.stateOf("c")).isEqualTo(CommandState.unanswered);
    assertThat(owed(story)).isEmpty();
  }

  @Test
  void theDigestChangesWithAnythingThatIsShown() {
    CommandRequested plain = Story.request("c", CommandKind.command, "make");
    List<CommandRequested> requests =
        List.of(
            plain,
            CommandRequested.newBuilder(plain).setText("make ").build(),
            CommandRequested.newBuilder(plain).setCwd("/tmp").build(),
            CommandRequested.newBuilder(plain).setEnvNames(List.of("CC")).build(),
            CommandRequested.newBuilder(plain).setInputs(Story.BLOB).build());

    assertThat(requests)
        .map(request -> owed(Story.external().then(request, "admin").decided("c", Decision.ask)))
        .map(owed -> ((ApprovalRequested) owed.get(0)).getDigest())
        .doesNotHaveDuplicates();
  }

  @Test
  void aChangeThatThePolicyRefusesIsNeverOffered() {
    assertThat(owed(Story.external().sealed("it touches src/")))
        .containsExactly(new RunFailed(new Failure("change_refused", "it touches src/")));
  }

  @Test
  void theSameAnswerAgainStandsAndAnyOtherIsRefused() {
    Story story =
        Story.external().held("c").then(Story.verdict("r.c", ApprovalOutcome.approved), "first");

    assertThat(rule(story, Verdict.approve, "first")).isInstanceOf(Ruling.Stands.class);
    assertThat(
            List.of(rule(story, Verdict.reject, "first"), rule(story, Verdict.approve, "second")))
        .map(ruling -> ((Ruling.Refused) ruling).cause())
        .containsOnly(Ruling.Cause.already_settled);
  }

  @Test
  void anAnswerAfterTheDeadlineIsRefused() {
    Story story = Story.external().held("c").after(Story.APPROVAL_TIMEOUT.plusMillis(1));

    assertThat(((Ruling.Refused) rule(story, Verdict.approve, "late")).message())
        .contains("lapsed");
  }

  private List<SpecificRecord> owed(Story story) {
    return duty.owed(story.run(), story.now());
  }

  private static Ruling rule(Story story, Verdict verdict, String reviewer) {
    Approval approval = story.run().approvals().find("r.c").orElseThrow();
    return Ruling.on(
        approval,
        new ApprovalAnswer("r.c", verdict, "d", null, null),
        Caller.of(reviewer, Role.reviewer),
        story.now());
  }
}
