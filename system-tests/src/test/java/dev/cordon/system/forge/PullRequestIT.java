package dev.cordon.system.forge;

import static dev.cordon.system.forge.MockServer.DROPPED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.FollowUp;
import dev.cordon.schemas.avro.FollowUpKind;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.TaskStatus;
import dev.cordon.system.forge.MockServer.Reply;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** From a label to a merge, on a forge that misbehaves. */
@ExtendWith(SharedServer.class)
class PullRequestIT {
  private static final String OPEN = "POST .*/(pulls|merge_requests)";
  private static final String LIST = "GET .*/(pulls|merge_requests)";

  private final Server server;
  private final Api api;
  private final Path folder;

  PullRequestIT(Server server, @TempDir Path folder) {
    this.server = server;
    this.api = server.api();
    this.folder = folder;
  }

  @ParameterizedTest
  @ValueSource(strings = {"github", "gitlab"})
  void aLabelBecomesOnePullRequestWhoseMergeIsRecorded(String kind) throws IOException {
    try (MockForge forge = Flow.forge(kind, folder, server, Flow.EDITS)) {
      forge.comments(7).addAll(Collections.nCopies(120, "Me too."));
      forge.http.next("POST .*/(comments|notes)", PullRequestIT::answerIsLost);
      Hooks.Hook label =
          forge.labelHook(MockForge.DEVELOPER, "Agent", 7, "Say goodbye", "policy: strict");
      String id = Flow.runOf(api, label.send());
      assertThat(Flow.turnedDown(label)).startsWith("duplicate");
      JsonNode waiting = api.await(id, "in_review");
      assertThat(waiting.get("prompt").asString()).isEqualTo("Say goodbye\n\npolicy: strict");
      assertThat(waiting.at("/policy/name").asString()).isEqualTo("forge-review");
      assertThat(forge.tip("agent/" + id)).isEmpty();

      forge.commit("main", "greeting.txt", "hi\n");
      forge.http.next(OPEN, route -> forge.rateLimit(), PullRequestIT::answerIsLost);
      forge.http.next(
          LIST, route -> route.get(), route -> route.get(), route -> new Reply(200, List.of()));
      forge.http.next("POST .*/statuses/.*", route -> new Reply(502, "<html>Bad gateway</html>"));
      api.approveNext(id);
      JsonNode run = api.awaitClosed(id, "delivered");

      assertThat(forge.pulls()).hasSize(1);
      assertThat(forge.http.calls(OPEN)).as("limited, lost, and refused as a second").hasSize(3);
      MockForge.Pull pull = forge.pulls().get(0);
      String commit = forge.tip(pull.branch);
      String url = run.at("/delivery/pull_request/url").asString();
      assertThat(List.of(pull.branch, pull.base, pull.title, pull.draft))
          .isEqualTo(List.of("agent/" + id, "main", "Say goodbye", false));
      assertThat(forge.remote().git("rev-parse", commit + "^{tree}"))
          .isEqualTo(run.get("tree").asString());
      assertThat(pull.text)
          .contains(
              server.url() + "/runs/" + id,
              "Closes #7",
              "Passed: `true`",
              "by `admin`",
              run.get("tree").asString());
      assertThat(List.of(pull.text, run.get("warnings").toString()))
          .allSatisfy(
              text ->
                  assertThat(text)
                      .contains("main has gained 1 commit", "also changed greeting.txt"));
      assertThat(forge.statuses.get(commit))
          .asString()
          .contains("success", "1 of 1 check passed", "/runs/" + id);
      assertThat(
              server
                  .kafka()
                  .await(
                      Topics.TASK_STATUS,
                      id,
                      TaskStatus.class,
                      it -> it.getState() == RunState.delivered)
                  .getPullRequestUrl())
          .contains(url);
      assertThat(Flow.awaitComment(forge.comments(7), "opened")).contains(url);
      assertThat(forge.comments(7)).as("one for the start, one for the end").hasSize(122);

      pull.closedAt = Optional.of(Instant.now());
      awaitFollowUp(forge, pull, id, FollowUpKind.closed);
      pull.closedAt = Optional.empty();
      awaitFollowUp(forge, pull, id, FollowUpKind.reopened);
      String merged = forge.merge(pull);
      awaitFollowUp(forge, pull, id, FollowUpKind.merged);
      assertThat(server.kafka().read(Topics.FOLLOW_UPS, id, FollowUp.class))
          .extracting(
              it -> it.getBy().orElse(""),
              it -> it.getCommit().orElse(""),
              it -> it.getHead().orElse(""))
          .containsExactly(
              tuple("developer", "", commit),
              tuple("", "", commit),
              tuple("developer", merged, commit));
    }
  }

  @Test
  void anAppDeliversWithATokenForTheOneRepository() throws IOException, GeneralSecurityException {
    try (MockGitHub forge = new MockGitHub(folder, "acme/shop")) {
      forge.installApp(folder.resolve("app.pem"));
      forge.configure(
          server, "poll: 1s, app: {id: 42, key_file: '" + folder.resolve("app.pem") + "'}", "", "");
      forge.remote().git("tag", "v1", "main");
      forge.http.next(
          "POST .*/statuses/.*",
          route -> MockGitHub.error(403, "Resource not accessible by integration"));
      String id =
          api.submit(
              Tasks.of(
                  "repo",
                  forge.repo(),
                  "ref",
                  "v1",
                  "commands",
                  Tasks.EDIT,
                  "checks",
                  "false",
                  "deliver",
                  "pull_request"));
      api.approveNext(id);

      assertThat(api.await(id, "delivered").get("warnings").toString())
          .contains("status could not be set", "not accessible");
      assertThat(forge.pulls().get(0).base).isEqualTo("main");
      assertThat(forge.http.calls("POST .*/statuses/.*").get(0).field("state"))
          .isEqualTo("failure");
      assertThat(forge.http.calls("POST .*/access_tokens"))
          .extracting(MockServer.Call::body)
          .containsExactly("{\"repositories\":[\"shop\"]}");
      String merged = forge.merge(forge.pulls().get(0));
      assertThat(
              server.kafka().await(Topics.FOLLOW_UPS, id, FollowUp.class, any -> true).getCommit())
          .as("with no webhook")
          .contains(merged);
    }
  }

  @Test
  void anAdminSeesWhyADeliveryIsStillBeingTried() throws IOException {
    try (MockForge forge = Flow.forge("github", folder, server, Flow.EDITS)) {
      String id = Flow.submit(api, forge);
      CompletableFuture<String> listed = new CompletableFuture<>();
      forge.http.next(
          OPEN,
          route -> new Reply(502, "<html>Bad gateway</html>"),
          route -> {
            listed.complete(api.get("/v1/forges").json().get("retrying").toString());
            return route.get();
          });
      api.approveNext(id);
      api.awaitClosed(id, "delivered");

      assertThat(listed.join()).contains("delivery", id, "502");
      assertThat(api.get("/v1/forges").expect(200).text()).doesNotContain(id);
    }
  }

  @Test
  void oneThatWasMergedBeforeItsAnswerCameIsNotOpenedAgain() throws IOException {
    try (MockForge forge = Flow.forge("github", folder, server, Flow.EDITS)) {
      forge.http.next(
          OPEN,
          route -> {
            Reply lost = answerIsLost(route);
            forge.merge(forge.pulls().get(0));
            return lost;
          });
      String id = Flow.submit(api, forge);
      api.approveNext(id);
      api.await(id, "delivered");
      assertThat(forge.pulls()).hasSize(1);
      assertThat(forge.tip("agent/" + id)).isEmpty();
    }
  }

  @Test
  void whatStopsADeliveryIsNamedAndNothingIsOverwritten() throws IOException {
    try (MockForge forge = Flow.forge("gitlab", folder, server, Flow.EDITS)) {
      String root = forge.tip("main");
      String base = forge.commit("main", "later.txt", "later\n");
      List<String> ids =
          List.of(
              Flow.submit(api, forge),
              Flow.submit(api, forge),
              Flow.submit(api, forge),
              Flow.submit(api, forge));
      ids.forEach(id -> api.await(id, "in_review"));

      forge.remote().git("branch", "agent/" + ids.get(0), base);
      assertThat(approvedInVain(ids.get(0))).startsWith("branch_exists");
      assertThat(forge.tip("agent/" + ids.get(0))).isEqualTo(base);

      forge.protectBranches();
      assertThat(approvedInVain(ids.get(1)))
          .startsWith("branch_protected")
          .contains("not allowed to push");

      forge.remote().git("update-ref", "refs/heads/main", root);
      assertThat(approvedInVain(ids.get(2)))
          .startsWith("base_gone")
          .contains(base + " is not on main");

      forge.tokens.clear();
      assertThat(approvedInVain(ids.get(3)))
          .startsWith("forge_refused")
          .contains("401 Unauthorized")
          .doesNotContain(MockForge.TOKEN);
      assertThat(forge.pulls()).isEmpty();
      assertThat(api.get("/v1/evidence/" + ids.get(3) + "/patch").expect(200).text())
          .contains("+goodbye");
    }
  }

  @Test
  void aRepositoryOnNoForgeFailsBeforeTheWork() throws IOException {
    try (MockForge forge = MockForge.github(folder)) {
      String id =
          api.submit(
              Tasks.of("repo", forge.repo(), "agent", "external", "deliver", "pull_request"));
      assertThat(Flow.failure(api, id)).startsWith("no_forge").contains("deliver: branch");
    }
  }

  private String approvedInVain(String id) {
    api.approveNext(id);
    return Flow.failure(api, id);
  }

  private void awaitFollowUp(MockForge forge, MockForge.Pull pull, String id, FollowUpKind kind) {
    Wait.until(
        "the pull request is watched",
        () ->
            forge.stateHook(pull).send().text().contains("taken") || pull.mergeCommit.isPresent());
    server.kafka().await(Topics.FOLLOW_UPS, id, FollowUp.class, it -> it.getKind() == kind);
  }

  private static Reply answerIsLost(Supplier<Reply> route) {
    assertThat(route.get().status()).isEqualTo(201);
    return DROPPED;
  }
}
