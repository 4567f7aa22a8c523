package dev.cordon.policy.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.Finding;
import dev.cordon.schemas.avro.FindingKind;
import dev.cordon.schemas.avro.PathChange;
import dev.cordon.schemas.avro.ReportFormat;
import dev.cordon.schemas.avro.Risk;
import dev.cordon.schemas.avro.TestCase;
import dev.cordon.schemas.avro.TestReport;
import dev.cordon.schemas.avro.TestResults;
import dev.cordon.schemas.avro.TrafficRecorded;
import dev.cordon.schemas.run.Script;
import dev.cordon.schemas.run.Story;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FindingsTest {
  @Test
  void aPlainChangeWhoseChecksPassHasNone() {
    Proposal proposal = Proposal.editing("a.js").and(PathChange.added, "a.test.js", null);
    proposal.task.setChecks(List.of("npm  test\n"));

    ChangeAssessed assessed = proposal.under("review: {required_checks: npm test}");

    assertThat(assessed.getRisk()).isEqualTo(Risk.low);
    assertThat(assessed.getFindings()).isEmpty();
    assertThat(assessed.getBlocks()).isEmpty();
    assertThat(assessed.getRefusal()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    ".github/workflows/ci.yml, ci",
    ".GitHub/Workflows/ci.yml, ci",
    ".github, ci",
    "services/web/Dockerfile.prod, deployment",
    ".npmrc, publishing",
    "src/auth/session.ts, authentication",
    "app/PaymentService.java, billing",
    "src/UserRepository.java, data_access",
    "shop/migrations/0002_add.py, migrations",
    "web/yarn.lock, dependencies",
    "docs/AGENTS.md, agent_settings",
    ".cordon/policy.yaml, cordon"
  })
  void eachKindOfPathIsSensitiveByDefault(String path, String kind) {
    ChangeAssessed assessed = Proposal.editing(path, "a.js").under("{}");

    assertThat(assessed.getRisk()).isEqualTo(Risk.high);
    assertThat(assessed.getFindings())
        .extracting(it -> it.getCategory().orElse(""), Finding::getPaths)
        .contains(tuple(kind, List.of(path)));
  }

  @ParameterizedTest
  @CsvSource({
    ".github/workflows/**, .github/workflows/a/ci.yml, high",
    ".github/workflows/**, .github/workflows2/ci.yml, low",
    "*.pin, web/yarn.pin, high",
    "./Makefile, web/Makefile, low",
    "/workspace/project/ci, ci/run, high",
    "src/*.js, src/a/b.js, low",
    "src/**/auth, src/auth/a.js, high"
  })
  void aPolicyNamesItsOwnSensitivePaths(String pattern, String path, Risk risk) {
    String policy = "review: {sensitive_kinds: [], sensitive_paths: '" + pattern + "'}";

    assertThat(Proposal.editing(path).under(policy).getRisk()).isEqualTo(risk);
  }

  @Test
  void onlyARequiredCheckBlocks() {
    Proposal proposal = Proposal.editing("a.js");
    proposal.task.setChecks(List.of("b", "a || true", "c"));
    proposal.checks =
        story -> {
          Script.Step step = (Script.Step) Script.next(story.stepExits(1).stepExits(2).run());
          story
              .then(Story.request(step.id(), step.kind(), step.text()), "gateway")
              .decided(step.id(), Decision.deny);
        };

    ChangeAssessed assessed = proposal.under("review: {required_checks: [a, b, c]}");

    assertThat(assessed.getBlocks())
        .containsExactly(
            "The required check 'a' did not run; add it to the task's checks.",
            "The required check 'b' did not pass: exited with 1.",
            "The required check 'c' was skipped: denied.");
    assertThat(assessed.getFindings())
        .extracting(Finding::getMessage)
        .contains("The check 'a || true' did not pass: exited with 2.");
  }

  @Test
  void aChangeThatNothingCheckedSaysSo() {
    Proposal proposal = Proposal.editing("a.js");
    proposal.task.setChecks(List.of());

    assertThat(proposal.under("{}").getFindings())
        .extracting(Finding::getKind, Finding::getRisk)
        .containsExactly(tuple(FindingKind.check_missing, Risk.medium));
  }

  @Test
  void aTestThatIsMovedOutOfSightIsDeleted() {
    Proposal proposal =
        Proposal.editing("src/a.test.js")
            .and(PathChange.deleted, "tests/test_b.py", null)
            .and(PathChange.renamed, "old/c.txt", "c_test.go")
            .and(PathChange.added, "conftest.py", null);

    assertThat(proposal.under("{}").getFindings())
        .extracting(Finding::getKind, Finding::getPaths)
        .containsExactly(
            tuple(FindingKind.tests_deleted, List.of("tests/test_b.py", "c_test.go")),
            tuple(FindingKind.tests_changed, List.of("src/a.test.js", "conftest.py")));
  }

  @Test
  void aTestPastTheListedPathsIsTakenAtItsWorst() {
    Proposal proposal = Proposal.editing("a.js");
    proposal.paths.add("z.test.js");

    assertThat(proposal.under("{}").getRisk()).isEqualTo(Risk.high);
  }

  @Test
  void reportsSpeakThoughTheCheckPassed() {
    Proposal proposal = Proposal.editing("a.js");
    TestReport report =
        TestReport.newBuilder()
            .setFormat(ReportFormat.junit)
            .setPath("junit.xml")
            .setProblem("cut short")
            .setFailures(List.of(new TestCase("Cart", "adds", "")))
            .setSkips(List.of(new TestCase("", "slow", "")))
            .build();
    proposal.change.setTests(
        TestResults.newBuilder()
            .setFailed(1)
            .setSkipped(2)
            .setUnreadable(1)
            .setReports(List.of(report))
            .build());

    assertThat(proposal.under("{}").getFindings())
        .extracting(Finding::getMessage)
        .containsExactly(
            "1 test failed: 'Cart > adds'.",
            "Test reports cannot be read to their end, and may hide failures: 'junit.xml'.",
            "2 tests did not run: 'slow'.");
  }

  @Test
  void whatTheRunDidIsListedWithItsCommands() {
    Proposal proposal = Proposal.editing("a.js");
    proposal.work =
        story ->
            story
                .requested("no")
                .decided("no", Decision.deny)
                .held("yes")
                .then(Story.verdict("r.yes", ApprovalOutcome.approved), "ann")
                .started("yes")
                .then(Story.exit("yes", 0), Story.NODE)
                .then(
                    TrafficRecorded.newBuilder()
                        .setSandbox(1)
                        .setChunks(0)
                        .setDigest("")
                        .setSecrets(List.of("API_TOKEN"))
                        .build(),
                    Story.NODE);

    assertThat(proposal.under("{}").getFindings())
        .extracting(Finding::getKind, Finding::getCommands, Finding::getItems)
        .containsExactly(
            tuple(FindingKind.action_denied, List.of("no"), List.of("text of no")),
            tuple(FindingKind.action_approved, List.of("yes"), List.of("text of yes")),
            tuple(FindingKind.secret_used, List.of(), List.of("API_TOKEN")));
  }

  @Test
  void aHugeChangeGivesAnEventThatFits() throws IOException {
    Proposal proposal = new Proposal();
    for (String folder :
        "deploy .ci fastlane auth billing db migrations vendor .claude .cordon tests"
            .split(" ", -1)) {
      for (int i = 0; i < 100; i++) {
        proposal.paths.add(folder + "/" + "語".repeat(400) + i);
      }
    }

    ChangeAssessed assessed = proposal.under("{}");

    assertThat(assessed.getFindings()).hasSize(11).allMatch(it -> it.getCount() == 100);
    assertThat(assessed.toByteBuffer().remaining()).isLessThan(128 * 1024);
  }
}
