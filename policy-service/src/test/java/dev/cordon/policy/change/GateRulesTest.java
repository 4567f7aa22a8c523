package dev.cordon.policy.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.document.InputError;
import dev.cordon.policy.file.Policy;
import dev.cordon.policy.file.PolicyReader;
import dev.cordon.schemas.avro.ApprovalNeed;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.AutomaticApproval;
import dev.cordon.schemas.avro.DeliveryKind;
import dev.cordon.schemas.avro.PathChange;
import dev.cordon.schemas.run.Story;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateRulesTest {
  private static final String TEAM =
      """
      review:
        sensitive_approvals: 2
        self_approval: none
        validate: true
        draft_pull_request: true
        auto_approve: [{repo: "%s", risk: high}]
        sensitive_paths:
          - Makefile
          - {kind: ci, approvals: 1, group: platform}
          - {kind: ledger, paths: [src/ledger], group: finance}
      """
          .formatted(Proposal.REPO);

  private static final ApprovalNeed ANYONE = new ApprovalNeed(1, null, "every change");

  @Test
  void eachKindThatIsTouchedAddsItsNeed() {
    assertThat(Proposal.editing("a.js").under(TEAM).getNeeds()).containsExactly(ANYONE);
    assertThat(
            Proposal.editing(".ci/run", "Makefile")
                .and(PathChange.renamed, "src/b.js", "src/ledger/b.js")
                .under(TEAM)
                .getNeeds())
        .containsExactly(
            ANYONE,
            new ApprovalNeed(1, "platform", "sensitive paths (ci)"),
            new ApprovalNeed(2, "finance", "sensitive paths (ledger)"),
            new ApprovalNeed(2, null, "sensitive paths (other)"));
  }

  @ParameterizedTest
  @CsvSource({
    "https://git.example.com/acme/shop, low, a.js, true",
    "https://GIT.example.com/acme/shop.git/, low, a.js, true",
    "https://git.example.com/acme/shop2, high, a.js, false",
    "https://git.example.com/acme, high, a.js, false",
    "https://git.example.org/acme/shop, high, a.js, false",
    "https://git.example.com/acme/shop, low, a.test.js, false",
    "https://git.example.com/acme/shop, medium, a.test.js, true",
    "https://git.example.com/acme/shop, medium, Dockerfile, false",
    "https://git.example.com/acme/shop, high, Dockerfile, true"
  })
  void aRuleApprovesOneRepositoryUpToARisk(
      String repo, String risk, String path, boolean approved) {
    String policy = "review: {auto_approve: [{repo: '%s', risk: %s}]}".formatted(repo, risk);

    assertThat(Proposal.editing(path).under(policy).getAutomatic().isPresent()).isEqualTo(approved);
  }

  @Test
  void noRuleStandsInForAGroupARequiredCheckOrWhoeverSentItBack() {
    Proposal again = Proposal.editing("a.js");
    again.task.setChecks(List.of());
    assertThat(again.under(TEAM).getAutomatic()).isPresent();
    again.work =
        story ->
            story
                .inReview()
                .then(Story.verdict("r.change.1", ApprovalOutcome.changes_requested), "ann")
                .sandboxed();

    assertThat(
            List.of(
                again.under(TEAM),
                Proposal.editing(".ci/run").under(TEAM),
                Proposal.editing("a.js").under(TEAM + "  required_checks: [lint]\n"),
                Proposal.editing("a.js").under("{}")))
        .allMatch(assessed -> assessed.getAutomatic().isEmpty());
  }

  @ParameterizedTest
  @CsvSource({"pull_request, a.js, true", "pull_request, Dockerfile, false", "branch, a.js, false"})
  void onlyAPullRequestWithNoSensitivePathLeavesAsADraft(
      DeliveryKind deliver, String path, boolean leaves) {
    Proposal proposal = Proposal.editing(path);
    proposal.task.setDeliver(deliver);

    assertThat(proposal.under("review: {draft_pull_request: true}").getAutomatic().orElse(null))
        .isEqualTo(leaves ? new AutomaticApproval("review.draft_pull_request", true) : null);
  }

  @ParameterizedTest
  @CsvSource({"docs/a.md,false", "docs2/a.md,true", "docs/api/v1/a.md,true", "docs/api,true"})
  void aChangeOutsideWhatMayBeWrittenIsRefused(String path, boolean refused) {
    String policy = "workspace: {writable_paths: docs, readonly_paths: docs/api/v1}";

    assertThat(
            Proposal.editing(path)
                .under(policy)
                .getRefusal()
                .filter(why -> why.contains(path))
                .isPresent())
        .isEqualTo(refused);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{default: allow}|true",
        "{allow: '*'}|true",
        "{allow: '*.com'}|true",
        "{allow: '*.a.com'}|false",
        "{default: allow, deliver_code: true}|false"
      })
  void broadAccessDeliversNoCode(String network, boolean refused) {
    assertThat(Proposal.editing("a.js").under("network: " + network).getRefusal().isPresent())
        .isEqualTo(refused);
  }

  @Test
  void thePinnedPolicyHoldsTheSameRules() {
    Policy policy = PolicyReader.read("p", TEAM);

    assertThat(PolicyReader.read("p", policy.expanded()).changes()).isEqualTo(policy.changes());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "approvals: 0|auto_approve",
        "group: Platform Team|not a name",
        "self_approval: never|actions",
        "sensitive_kinds: [cl]|ci",
        "sensitive_paths: [{group: a}]|needs 'paths'",
        "auto_approve: [{risk: low}]|repo",
        "auto_approve: [{repo: /srv/a}]|risk",
        "auto_approve: [{repo: 'https://a.example/*', risk: low}]|one repository"
      })
  void aRuleThatIsNotClearIsRefused(String rule, String advice) {
    assertThatThrownBy(() -> PolicyReader.read("p", "review: {" + rule + "}"))
        .isInstanceOf(InputError.class)
        .hasMessageContaining(advice);
  }
}
