package dev.cordon.system.keeping;

import static dev.cordon.system.keeping.Kept.act;
import static dev.cordon.system.keeping.Kept.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.GitServer;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Runs that stop and go on, expire, are cancelled, or are kept after they fail. */
@ExtendWith(SharedServer.class)
class PauseIT {
  private static final String LOCKED =
      "mkdir -p locked/in && echo x > locked/in/f && chmod 500 locked/in locked";

  private Server server;
  private Api api;
  private Repo repo;

  @BeforeEach
  void connect(Server shared, @TempDir Path folder) throws IOException {
    server = shared;
    api = shared.api();
    repo = Repo.withGreeting(folder);
  }

  @Test
  void afterFivePausesEveryFileIsThere() {
    String id = external(Kept.PERSISTENT);
    for (int i = 1; i <= 5; i++) {
      output(api, id, "echo " + i + " | tee file" + i + " >> ~/notes");
      JsonNode paused = act(api, id, "pause", "");
      assertThat(paused.get("state").asString()).isEqualTo("paused");
      assertThat(paused.get("owner").asString()).isEqualTo("admin");
      Wait.until("the node is free", () -> !Files.exists(server.folderOf(id)));
      assertThat(api.post("/v1/runs/" + id + "/commands", Map.of("command", "ls")).problem(409))
          .contains("paused");
      assertThat(act(api, id, "resume", "").get("ready").asBoolean()).isTrue();
    }

    assertThat(output(api, id, "cat file? ~/notes | tr -d '\\n'; git log --format=%s"))
        .isEqualTo("1234512345greeting.txt\n");
    api.finish(id);
    assertThat(api.await(id, "in_review").at("/change/files").asInt()).isEqualTo(5);
  }

  @Test
  void anEphemeralRunDoesNotPause() {
    assertThat(api.post("/v1/runs/" + external(Tasks.policy()) + "/pause", "").problem(409))
        .contains("mode: persistent");
  }

  @Test
  void aScriptedRunPausesBetweenItsCommands() {
    String id =
        api.submit(
            Tasks.of(
                "policy",
                Kept.PERSISTENT,
                "commands",
                List.of("echo 1 > one", "date > now", "cat one")));
    JsonNode question = api.pending(id);

    act(api, id, "pause", "");
    api.decide(question, "approve", "").expect(200);
    act(api, id, "resume", "");

    assertThat(api.await(id, "in_review").at("/change/files").asInt()).isEqualTo(2);
  }

  @Test
  void aPausedRunExpiresWithItsWorkInItsEvidence() {
    String id = external(Kept.workspace("mode", "persistent", "expires_after", "1s"));
    output(api, id, Tasks.EDIT);
    act(api, id, "pause", "");

    api.awaitClosed(id, "expired");

    assertThat(api.get("/v1/evidence/" + id + "/patch").text()).contains("+goodbye");
    Kept.assertNothingLeft(server, id);
  }

  @Test
  void aFailedRunIsEnteredUnderItsPolicyAndItsChangeStands() {
    String id =
        api.submit(
            Tasks.of(
                "repo",
                repo,
                "policy",
                Kept.workspace("keep_failed", "1h"),
                "commands",
                Tasks.EDIT + "; false"));
    assertThat(api.await(id, "failed").get("expires_at").isNull()).isFalse();

    assertThat(output(api, id, "cat greeting.txt; echo later > greeting.txt"))
        .isEqualTo("goodbye\n");
    assertThat(api.exec(id, Map.of("command", "cat", "stdin", "in")).get("stdout").asString())
        .isEqualTo("in");
    assertThat(api.exec(id, "whoami").get("state").asString()).isEqualTo("denied");
    api.begin(id, "asks", "date");
    api.approveNext(id);
    api.awaitCommand(id, "asks", "exited");
    api.cancel(id);

    api.awaitClosed(id, "failed");
    assertThat(api.get("/v1/evidence/" + id + "/patch").text())
        .contains("+goodbye")
        .doesNotContain("later");
    assertThat(api.eventTypes(id)).containsOnlyOnce("ChangeCaptured", "RunEntered");
    Kept.assertNothingLeft(server, id);
  }

  @Test
  void aKeptRunIsRemovedWhenItsTimePasses() {
    String id =
        api.submit(Tasks.of("policy", Kept.workspace("keep_failed", "1s"), "commands", "false"));

    api.awaitClosed(id, "failed");

    assertThat(api.eventTypes(id))
        .containsSubsequence("RunFailed", "RunExpired", "WorkspaceRemoved");
  }

  @Test
  void cancellingInAnyStateLeavesNothing() throws IOException {
    try (GitServer silent = new GitServer(repo)) {
      silent.hold();
      String fetching = api.submit(Tasks.of("repo", silent.url(), "commands", "true"));
      String settingUp =
          api.submit(
              Tasks.of(
                  "repo",
                  repo,
                  "setup",
                  LOCKED + " && echo begun && sleep 600",
                  "commands",
                  "true"));
      String asking = api.submit(Tasks.of("repo", repo, "commands", List.of(LOCKED, "date")));
      String reviewed = api.submit(Tasks.of("repo", repo, "commands", LOCKED));
      String running = external(Kept.CHECKPOINTS);
      String paused = external(Kept.PERSISTENT);
      output(api, running, LOCKED + "; setsid sleep 600 >/dev/null 2>&1 &");
      output(api, paused, LOCKED);
      act(api, paused, "pause", "");
      silent.awaitHeldRequest();
      Wait.until(
          "set-up has begun",
          () -> api.get("/v1/runs/" + settingUp + "/commands/setup.1").text().contains("begun\\n"));
      api.pending(asking);
      api.await(reviewed, "in_review");
      String fresh = api.submit(Tasks.of("repo", repo, "agent", "external"));

      List<String> all = List.of(fresh, fetching, settingUp, asking, reviewed, running, paused);
      all.forEach(api::cancel);

      for (String id : all) {
        api.awaitClosed(id, "cancelled");
        Kept.assertNothingLeft(server, id);
      }
    }
  }

  @Test
  void theAgentIsToldUnansweredFromRejected() {
    String patient = external(Tasks.policy());
    String hasty = external(Tasks.policy("limits", Map.of("approval_timeout", "1s")));
    api.begin(patient, "asks", "date");
    api.begin(hasty, "asks", "date");

    api.decide(api.pending(patient), "reject", "not now").expect(200);

    assertThat(api.awaitCommand(patient, "asks", "rejected").get("reason").asString())
        .contains("not now");
    assertThat(api.awaitCommand(hasty, "asks", "unanswered").get("reason").asString())
        .contains("nobody answered");
  }

  private String external(Map<String, Object> policy) {
    return api.submit(Tasks.of("repo", repo, "agent", "external", "policy", policy));
  }
}
