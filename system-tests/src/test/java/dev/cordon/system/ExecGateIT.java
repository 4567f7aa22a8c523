package dev.cordon.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Deny and ask rules hold for what scripts start, however deep. */
@ExtendWith(SharedServer.class)
class ExecGateIT {
  private static final String PUSHED = "git -C /tmp/remote.git branch --list pushed";

  private final Api api;
  private String id;

  ExecGateIT(Server server) {
    api = server.api();
  }

  @BeforeEach
  void startRun(@TempDir Path folder) throws IOException {
    Repo repo =
        Repo.withGreeting(folder)
            .commit("package.json", "{\"scripts\": {\"test\": \"sh release.sh\"}}")
            .commit(
                "release.sh",
                "git push -q /tmp/remote.git HEAD:refs/heads/pushed && echo released\n");
    Map<String, Object> policy =
        Map.of(
            "commands",
            Map.of(
                "default",
                "auto_allow",
                "deny",
                "whoami",
                "require_approval",
                List.of("git push", "date")),
            "sandbox",
            Map.of("record_reads", true),
            "limits",
            Map.of("waiting_approvals", 2));
    id =
        api.submit(
            Tasks.of(
                "repo",
                repo,
                "agent",
                "external",
                "policy",
                policy,
                "setup",
                "git init -q --bare /tmp/remote.git"));
  }

  @AfterEach
  void endRun() {
    api.cancel(id);
    api.awaitClosed(id, "cancelled");
  }

  @Test
  void aPushInsideNpmTestIsHeldAndGoesOnOrFailsAsTheReviewerSays() {
    api.begin(id, "first", "npm test");
    JsonNode approval = api.pending(id);
    assertThat(approval.get("summary").asString())
        .endsWith("git push -q /tmp/remote.git HEAD:refs/heads/pushed");
    assertThat(approval.at("/details/started_by").asString()).isEqualTo("npm test");

    api.decide(approval, "reject", "not from a test").expect(200);
    JsonNode refused = api.awaitCommand(id, "first", "exited");
    assertThat(refused.get("exit_code").asInt()).isNotZero();
    assertThat(refused.get("stderr").asString()).contains("not from a test", "git push");
    assertThat(api.exec(id, PUSHED).get("stdout").asString()).isEmpty();

    api.begin(id, "second", "npm test");
    api.approveNext(id);
    assertThat(api.awaitCommand(id, "second", "exited").get("stdout").asString())
        .contains("released");
    assertThat(api.exec(id, PUSHED).get("stdout").asString()).contains("pushed");
  }

  @Test
  void aDeniedProgramDoesNotStartUnderAnotherNameEither() {
    api.send(
            "PUT",
            "/v1/runs/" + id + "/files?path=try.sh",
            "whoami; ln -s /usr/bin/whoami me; ./me; echo on")
        .expect(200);

    JsonNode command = api.exec(id, "sh try.sh");

    assertThat(command.get("stdout").asString()).isEqualTo("on\n");
    assertThat(
            command
                .get("stderr")
                .asString()
                .lines()
                .filter(line -> line.contains("denied by policy")))
        .hasSize(2);
  }

  @Test
  void whatWasApprovedAsTextIsNotAskedAgain() {
    api.begin(id, "push", "git push -q /tmp/remote.git HEAD:refs/heads/pushed");
    api.approveNext(id);

    assertThat(api.awaitCommand(id, "push", "exited").get("exit_code").asInt()).isZero();
    assertThat(api.eventTypes(id)).containsOnlyOnce("ApprovalRequested");
  }

  @Test
  void identicalAsksShareOneApprovalAndTooManyAreDropped() {
    api.begin(id, "one", "date");
    api.begin(id, "same", "date");
    api.begin(id, "other", "date -u");
    api.begin(id, "third", "date -R");

    assertThat(api.awaitCommand(id, "third", "not_started").get("reason").asString())
        .contains("limits.waiting_approvals");
    assertThat(api.run(id).get("approvals")).hasSize(2);
    api.approveNext(id);
    api.awaitCommand(id, "one", "exited");
    api.awaitCommand(id, "same", "exited");
    assertThat(api.command(id, "other").get("state").asString()).isEqualTo("pending");
  }

  @Test
  void killingTheCallerWithdrawsItsQuestion() {
    api.begin(id, "script", "sh release.sh");
    String approval = "/v1/approvals/" + api.pending(id).get("id").asString();

    api.post("/v1/runs/" + id + "/commands/script/kill", "").expect(204);

    Wait.until(
        "withdrawal", () -> api.get(approval).json().get("state").asString().equals("withdrawn"));
  }

  @Test
  void theEvidenceHoldsTheProcessTreeAndTheFilesRead() {
    api.exec(id, Map.of("id", "nested", "command", "sh -c 'cat greeting.txt; true'; true"));

    JsonNode trace = api.get("/v1/runs/" + id + "/commands/nested/trace").expect(200).json();

    Map<String, JsonNode> programs = new HashMap<>();
    trace
        .get("programs")
        .forEach(program -> programs.put(program.at("/arguments/0").asString(), program));
    assertThat(programs.get("cat").get("parent")).isEqualTo(programs.get("sh").get("pid"));
    assertThat(trace.get("reads").toString()).isEqualTo("[\"/workspace/project/greeting.txt\"]");
  }
}
