package dev.cordon.review.approval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.Role;
import dev.cordon.platform.identity.TokenOrder;
import dev.cordon.schemas.avro.ActionRequested;
import dev.cordon.schemas.avro.ApprovalAnswer;
import dev.cordon.schemas.avro.ApprovalDecided;
import dev.cordon.schemas.avro.ApprovalNeed;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.ApprovalRequested;
import dev.cordon.schemas.avro.ApprovalScope;
import dev.cordon.schemas.avro.ApprovedByRule;
import dev.cordon.schemas.avro.AutomaticApproval;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.EvidenceSealed;
import dev.cordon.schemas.avro.NetworkAccess;
import dev.cordon.schemas.avro.PackageFile;
import dev.cordon.schemas.avro.ReviewTerms;
import dev.cordon.schemas.avro.Risk;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.SelfApproval;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.Verdict;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Story;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who may approve, how many must, and what an approval covers. */
class ApproversTest {
  private static final Caller ANN = Caller.of("ann", Role.reviewer);
  private static final Caller BOB = Caller.of("bob", Role.reviewer);
  private static final Caller PAT =
      new Caller("pat", Set.of(Role.reviewer), List.of("platform"), Optional.empty());
  private static final ApprovalNeed TWO = new ApprovalNeed(2, null, "two");
  private static final AutomaticApproval RULE = new AutomaticApproval("rule", false);

  private Story story = under(SelfApproval.all);

  @Test
  void aChangeWaitsUntilEveryNeedIsMetAndEachPersonCountsOnce() {
    offer(assessed().setNeeds(List.of(TWO, new ApprovalNeed(1, "platform", "ci"))));

    give(Verdict.approve, ANN, null);
    assertThat(rule(Verdict.approve, ANN, null)).isInstanceOf(Ruling.Stands.class);
    give(Verdict.approve, BOB, null);
    assertThat(waiting().unmet()).extracting(ApprovalNeed::getReason).containsExactly("ci");
    give(Verdict.approve, PAT, null);

    assertThat(story.run().state()).isEqualTo(RunState.delivering);
  }

  @Test
  void aNewRoundStartsWithNoApprovals() {
    offer(assessed().setNeeds(List.of(TWO)));
    String digest = waiting().request().getDigest();
    give(Verdict.approve, ANN, null);
    give(Verdict.request_changes, BOB, null);
    story.sandboxed();
    offer(assessed().setNeeds(List.of(TWO)));

    give(Verdict.approve, BOB, null);

    assertThat(waiting().approvers()).extracting(Approval.Approver::name).containsExactly("bob");
    assertThat(waiting().request().getDigest()).isNotEqualTo(digest);
  }

  @Test
  void ofTwoApprovalsAtOneMomentTheSecondBecomesTheDecision() {
    offer(assessed().setNeeds(List.of(TWO)));
    Ruling.Counts late = (Ruling.Counts) rule(Verdict.approve, BOB, null);
    give(Verdict.approve, ANN, null);

    assertThat(story.refusal(late.event(), "bob")).contains("last approval");
    give(Verdict.approve, BOB, null);
    assertThat(story.run().state()).isEqualTo(RunState.delivering);
  }

  @Test
  void theLogItselfRefusesAShortCut() {
    story = under(SelfApproval.actions);
    seal(assessed().setNeeds(List.of(TWO)), List.of());
    ApprovalRequested question = (ApprovalRequested) owed();

    assertThat(story.refusal(new ApprovedByRule("r.change.1", question, "rule", false), "review"))
        .contains("no such rule");
    assertThat(
            story.refusal(
                ApprovalRequested.newBuilder(question).setNeeds(List.of()).build(), "review"))
        .contains("other than what the policy does");
    story.then(question, "review");
    ApprovalDecided alone =
        ApprovalDecided.newBuilder(Story.verdict("r.change.1", ApprovalOutcome.approved))
            .setDigest(question.getDigest())
            .build();
    assertThat(story.refusal(alone, "ann")).contains("more approvals");
    assertThat(story.refusal(alone, "admin")).contains("own work");
  }

  @ParameterizedTest
  @CsvSource({"all, true, true", "actions, true, false", "none, false, false"})
  void whoeverHadAHandInARunApprovesOnlyWhatThePolicySays(
      SelfApproval terms, boolean action, boolean change) {
    story = under(terms);
    ask(Story.request("c", CommandKind.command, "make"), "bob");
    assertThat(List.of(BOB, Caller.ADMIN)).allMatch(author -> mayApprove(author) == action);
    give(Verdict.reject, BOB, null);

    offer(assessed());

    assertThat(List.of(BOB, PAT, Caller.ADMIN)).allMatch(author -> mayApprove(author) == change);
    assertThat(mayApprove(ANN)).isTrue();
  }

  @Test
  void neitherAnAgentNorATopicCountsAsOneOfSeveral() {
    offer(assessed().setNeeds(List.of(TWO)));

    assertThat(
            List.of(
                TokenOrder.agentOf(story.run().id()),
                Caller.of("sam", Role.submitter, Role.auditor),
                Caller.ofTopic("cordon.approval-decisions")))
        .noneMatch(this::mayApprove);
  }

  @Test
  void aBlockedChangeCanOnlyBeRejectedOrSentBack() {
    offer(assessed().setBlocks(List.of("A check failed.")));

    assertThat(((Ruling.Refused) rule(Verdict.approve, Caller.ADMIN, null)).message())
        .contains("A check failed.");
    give(Verdict.request_changes, ANN, null);
    assertThat(story.run().round().number()).isEqualTo(2);
  }

  @Test
  void aRuleApprovesUnlessTheEvidenceHasAGap() {
    offer(assessed().setAutomatic(RULE));
    assertThat(story.run().state()).isEqualTo(RunState.delivering);
    assertThat(story.run().review().orElseThrow().approvers()).isEmpty();

    story = under(SelfApproval.all);
    seal(assessed().setAutomatic(RULE), List.of("output:c"));
    assertThat(owed()).isInstanceOf(ApprovalRequested.class);
  }

  @Test
  void anApprovalForTheRunAnswersTheVerySameAndNothingElse() {
    ask(Story.request("a", CommandKind.command, "make"), "admin");
    give(Verdict.approve, ANN, null);
    ask(Story.request("b", CommandKind.command, "make"), "admin");
    give(Verdict.approve, ANN, ApprovalScope.run);

    ask(Story.request("c", CommandKind.command, "make"), "admin");
    ask(Story.request("d", CommandKind.command, "make all"), "admin");
    ask(
        CommandRequested.newBuilder(Story.request("e", CommandKind.command, "make"))
            .setEnvNames(List.of("CC"))
            .build(),
        "admin");

    assertThat(story.run().actions().find("c").orElseThrow().wasApproved()).isTrue();
    assertThat(story.run().approvals().open())
        .extracting(Approval::id)
        .containsExactly("r.d", "r.e");
  }

  @Test
  void aPackageIsApprovedForTheRunOrNotAtAll() {
    PackageFile file =
        PackageFile.newBuilder()
            .setManager("npm")
            .setName("a")
            .setVersion("1")
            .setLocked(false)
            .build();
    NetworkAccess access = new NetworkAccess("a.example", 443, false, List.of(), "GET", "/a", file);
    story
        .then(new ActionRequested("action.1.1", null, access), Story.NODE)
        .decided("action.1.1", Decision.ask)
        .then(owed(), "review");

    assertThat(((Ruling.Refused) rule(Verdict.approve, ANN, ApprovalScope.once)).message())
        .contains("it takes [run]");
    give(Verdict.approve, ANN, null);
    assertThat(story.run().approvals().all()).singleElement().matches(Approval::stands);
  }

  @Test
  void aChangeTakesNoScope() {
    offer(assessed());

    assertThat(((Ruling.Refused) rule(Verdict.approve, ANN, ApprovalScope.run)).cause())
        .isEqualTo(Ruling.Cause.wrong_decision);
  }

  private static Story under(SelfApproval terms) {
    return new Story(Task.newBuilder().setAgent("external").setRequestedBy("Pat"))
        .admitted(ReviewTerms.newBuilder().setSelfApproval(terms))
        .prepared();
  }

  private static ChangeAssessed.Builder assessed() {
    return ChangeAssessed.newBuilder().setRisk(Risk.low).setApprovalsNeeded(1);
  }

  private void seal(ChangeAssessed.Builder assessed, List<String> gaps) {
    story.recorded(1).then(assessed.build(), "policy");
    story.then(new EvidenceSealed("head", story.run().events(), gaps), "evidence");
  }

  private void offer(ChangeAssessed.Builder assessed) {
    seal(assessed, List.of());
    story.then(owed(), "review");
  }

  private void ask(CommandRequested command, String by) {
    story.then(command, by).decided(command.getCommand(), Decision.ask).then(owed(), "review");
  }

  private SpecificRecord owed() {
    return new ApprovalDuty(id -> Optional.empty()).owed(story.run(), story.now()).get(0);
  }

  private Approval waiting() {
    return story.run().approvals().open().get(0);
  }

  private Ruling rule(Verdict verdict, Caller reviewer, @Nullable ApprovalScope scope) {
    Approval approval = waiting();
    ApprovalAnswer answer =
        new ApprovalAnswer(approval.id(), verdict, approval.request().getDigest(), null, scope);
    return Ruling.on(approval, answer, reviewer, story.now());
  }

  private boolean mayApprove(Caller reviewer) {
    return rule(Verdict.approve, reviewer, null) instanceof Ruling.Counts;
  }

  private void give(Verdict verdict, Caller reviewer, @Nullable ApprovalScope scope) {
    story.then(((Ruling.Counts) rule(verdict, reviewer, scope)).event(), reviewer.name());
  }
}
