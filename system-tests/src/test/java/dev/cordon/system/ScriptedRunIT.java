package dev.cordon.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.GitServer;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Runs that follow their task's own commands, from the task to the clean-up. */
@ExtendWith(SharedServer.class)
class ScriptedRunIT {
  private final Server server;
  private final Api api;
  private Repo repo;

  ScriptedRunIT(Server server) {
    this.server = server;
    this.api = server.api();
  }

  @BeforeEach
  void makeRepository(@TempDir Path folder) throws IOException {
    repo = Repo.withGreeting(folder);
  }

  @Test
  void theReviewedTreeIsPushedAndNothingLeavesBeforeItIsApproved() throws IOException {
    String id =
        api.submit(
            Tasks.of(
                "repo",
                repo,
                "prompt",
                "Say goodbye.",
                "setup",
                "test $(git branch --show-current) = agent/$CORDON_RUN",
                "commands",
                Tasks.EDIT,
                "checks",
                List.of("grep goodbye greeting.txt", "exit 3"),
                "deliver",
                "branch"));

    JsonNode review = api.await(id, "in_review");
    String tree = review.get("tree").asString();
    assertThat(review.get("base_commit").asString()).isEqualTo(repo.git("rev-parse", "HEAD"));
    assertThat(review.get("checks").findValuesAsString("exit_code")).containsExactly("0", "3");
    assertThat(repo.git("branch", "--list", "agent/*")).isEmpty();

    api.approveNext(id);
    JsonNode closed = api.awaitClosed(id, "delivered");

    assertThat(repo.git("rev-parse", "agent/" + id + "^{tree}")).isEqualTo(tree);
    assertThat(repo.git("log", "-1", "--format=%H %s", "agent/" + id))
        .isEqualTo(closed.at("/delivery/commit").asString() + " Say goodbye.");
    assertThat(server.folderOf(id)).doesNotExist();
    assertThat(repo.treeAfter(api.get("/v1/evidence/" + id + "/patch").bytes())).isEqualTo(tree);
    assertThat(api.eventTypes(id))
        .startsWith("TaskAccepted", "RunAdmitted", "RunAssigned", "WorkspaceReady")
        .endsWith(
            "SandboxRemoved",
            "ChangeCaptured",
            "ChangeRecorded",
            "ChangeAssessed",
            "EvidenceSealed",
            "ApprovalRequested",
            "ApprovalDecided",
            "DeliveryStarted",
            "ChangeDelivered",
            "WorkspaceRemoved",
            "RunClosed");
  }

  @Test
  void requestingChangesStartsTheNextRoundOnTheSameFiles() {
    String id =
        api.submit(
            Tasks.of(
                "repo", repo,
                "setup", "echo set up >> notes",
                "commands", "echo \"round $CORDON_ROUND: $CORDON_FEEDBACK\" >> notes"));
    JsonNode first = api.pending(id);

    api.decide(first, "request_changes", "$(more) please").expect(200);
    JsonNode second = api.pending(id);

    assertThat(second.get("round").asInt()).isEqualTo(2);
    assertThat(api.get("/v1/evidence/" + id + "/patch").text())
        .contains("+set up\n+round 1: \n+round 2: $(more) please\n");
    assertThat(api.decide(first, "approve", "").problem(409)).contains("changes_requested");
    api.decide(second, "reject", "no").expect(200);
    assertThat(api.awaitClosed(id, "rejected").get("feedback").asString()).isEqualTo("no");
  }

  @Test
  void aFailedCommandFailsTheRunAndItsWorkIsKept() {
    String id =
        api.submit(Tasks.of("repo", repo, "commands", List.of(Tasks.EDIT, "exit 7", "touch late")));

    JsonNode run = api.awaitClosed(id, "failed");

    assertThat(run.at("/failure/cause").asString()).isEqualTo("command_failed");
    assertThat(run.at("/failure/message").asString()).contains("exit 7", "exited with 7");
    assertThat(api.get("/v1/evidence/" + id + "/patch").text())
        .contains("+goodbye")
        .doesNotContain("late");
  }

  @Test
  void eachWayToFailHasItsOwnCause() {
    Map<String, Map<String, Object>> tasks =
        Map.of(
            "unknown_repository", Tasks.of("repo", repo + "/none", "commands", "true"),
            "unknown_ref", Tasks.of("repo", repo, "ref", "1.10", "commands", "true"),
            "unknown_policy", Tasks.of("policy", "nobodys", "commands", "true"),
            "setup_failed", Tasks.of("setup", "whoami", "commands", "true"),
            "run_timeout",
                Tasks.of(
                    "policy",
                    Tasks.policy("limits", Map.of("run_timeout", "1s")),
                    "commands",
                    "sleep 600"));

    tasks.forEach(
        (cause, task) ->
            assertThat(api.awaitClosed(api.submit(task), "failed").at("/failure/cause").asString())
                .isEqualTo(cause));
  }

  @Test
  void aBranchForAPlainFolderIsRefusedBeforeAnyWork() throws IOException {
    repo.commit("docs/a.md", "a");

    String id =
        api.submit(Tasks.of("repo", repo + "/docs", "commands", "touch b", "deliver", "branch"));

    assertThat(api.awaitClosed(id, "failed").at("/failure/message").asString())
        .contains("deliver: patch");
    assertThat(api.eventTypes(id)).doesNotContain("WorkspaceReady");
  }

  @Test
  void theReviewerIsToldWhatWasRefusedAndAFailedPushLeavesTheChangeApproved() throws IOException {
    repo.commit("try.sh", "whoami; " + Tasks.EDIT).git("branch", "agent/taken", "HEAD~");
    api.submit(Tasks.of("id", "taken", "repo", repo, "commands", "sh try.sh", "deliver", "branch"));

    assertThat(api.pending("taken").at("/details/findings").asString())
        .contains("denied", "whoami");
    api.approveNext("taken");

    JsonNode run = api.awaitClosed("taken", "failed");
    assertThat(run.at("/failure/cause").asString()).isEqualTo("branch_exists");
    assertThat(run.get("approved").asBoolean()).isTrue();
  }

  @Test
  void aRunThatChangesNothingNeedsNoReview() {
    String id = api.submit(Tasks.of("repo", repo, "commands", "cat greeting.txt"));

    api.awaitClosed(id, "unchanged");

    assertThat(api.eventTypes(id)).doesNotContain("ApprovalRequested");
  }

  @Test
  void aChangeThatNobodyReviewsExpires() {
    Object policy = Tasks.policy("review", Map.of("timeout", "1s"));
    String id = api.submit(Tasks.of("repo", repo, "policy", policy, "commands", Tasks.EDIT));

    api.awaitClosed(id, "expired");

    assertThat(api.get("/v1/approvals/" + id + ".change.1").json().get("state").asString())
        .isEqualTo("unanswered");
  }

  @Test
  void aRunCanBeCancelledWhileItsRepositoryHangs() throws IOException {
    try (GitServer remote = new GitServer(repo)) {
      remote.hold();
      String id = api.submit(Tasks.of("repo", remote.url(), "commands", "true"));
      remote.awaitHeldRequest();

      api.cancel(id);
      remote.release();

      api.awaitClosed(id, "cancelled");
      assertThat(server.folderOf(id)).doesNotExist();
    }
  }

  @Test
  void theSameTaskAgainIsTheSameRunAndAnotherIsRefused() {
    Map<String, Object> task = Tasks.of("id", "twice", "commands", "true");
    api.submit(task);
    api.awaitClosed("twice", "unchanged");

    assertThat(api.post("/v1/runs", task).expect(200).json().get("cleaned").asBoolean()).isTrue();
    assertThat(api.post("/v1/runs", Tasks.of("id", "twice", "commands", "false")).problem(409))
        .contains("another task");
  }
}
