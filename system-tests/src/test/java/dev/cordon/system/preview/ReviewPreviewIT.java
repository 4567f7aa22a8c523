package dev.cordon.system.preview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Visitor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Previews of a change that waits for review. */
@ExtendWith(SharedServer.class)
class ReviewPreviewIT {
  private final Server server;
  private final Api api;

  @TempDir Path folder;

  ReviewPreviewIT(Server server) {
    this.server = server;
    this.api = server.api();
  }

  @Test
  void theCapturedTreeIsServedFromASandboxOfItsOwn() throws IOException {
    Repo repo =
        Visitor.site(folder).commit(".gitignore", "*.tmp\n").commit("keys/.env", "hidden\n");
    Map<String, Object> policy = Visitor.policy("workspace", Map.of("hidden_paths", "keys"));
    String run =
        api.submit(
            Tasks.of(
                "repo",
                repo,
                "agent",
                "external",
                "policy",
                policy,
                "setup",
                "echo once >> setup.tmp"));
    api.exec(run, Tasks.EDIT + "; echo left > stray.tmp");
    api.post(
            "/v1/runs/" + run + "/commands",
            Map.of(
                "command",
                "echo $WORD >> starts.txt; " + Visitor.SERVE,
                "env",
                Map.of("WORD", "up"),
                "background",
                true))
        .expect(202);
    Visitor live = Visitor.open(api, run);
    assertThat(live.await("/files/stray.tmp")).endsWith("left\n");
    api.finish(run);
    JsonNode approval = api.pending(run);
    String patch = api.get("/v1/evidence/" + run + "/patch").text();

    Visitor review = Visitor.open(api, run);

    assertThat(review.await("/files/greeting.txt")).endsWith("goodbye\n");
    assertThat(review.get("/files/setup.tmp")).endsWith("\r\n\r\nonce\n");
    assertThat(review.get("/files/starts.txt")).endsWith("up\nup\n");
    assertThat(review.get("/files/stray.tmp")).startsWith("HTTP/1.1 404");
    assertThat(review.get("/files/keys/.env")).startsWith("HTTP/1.1 404");
    assertThat(live.get("/")).contains("the work is done");
    assertThat(server.folderOf(run).resolve("workspace/project/starts.txt")).hasContent("up");

    api.decide(approval, "approve", "").expect(200);
    api.awaitClosed(run, "delivered");
    assertThat(api.get("/v1/evidence/" + run + "/patch").text()).isEqualTo(patch);
    assertThat(api.eventTypes(run))
        .containsSubsequence(
            "PreviewStarted",
            "PreviewClosed",
            "PreviewStopped",
            "PreviewRemoved",
            "WorkspaceRemoved");
    assertThat(server.folderOf(run)).doesNotExist();
  }

  @Test
  void programsAreDecidedAnewAndAFailureClosesOnlyThePreview() throws IOException {
    Repo repo = Visitor.site(folder).commit("start", "true\n");
    String run =
        api.submit(Tasks.of("repo", repo, "agent", "external", "policy", Visitor.policy()));
    api.exec(run, Map.of("id", "start", "command", "bash start"));
    api.exec(run, Map.of("id", "refused", "command", "whoami"));
    api.send("PUT", "/v1/runs/" + run + "/files?path=start", "whoami && " + Visitor.SERVE)
        .expect(200);
    api.finish(run);
    api.await(run, "in_review");
    String previews = "/v1/runs/" + run + "/previews";

    assertThat(api.post(previews, Map.of("port", Visitor.PORT)).problem(409))
        .contains("name the command");
    assertThat(api.post(previews, Map.of("port", Visitor.PORT, "commands", "refused")).problem(409))
        .contains("cleared");
    Visitor failed = Visitor.open(api, run, Map.of("port", Visitor.PORT, "commands", "start"));

    assertThat(failed.await("/"))
        .startsWith("HTTP/1.1 410")
        .contains("`bash start` exited", "denied by policy");
    api.approveNext(run);
    api.awaitClosed(run, "delivered");
  }

  @Test
  void aServiceIsStartedAgainAndARequestForChangesEndsIt() throws IOException {
    Map<String, Object> web = Map.of("name", "web", "command", Visitor.SERVE, "port", Visitor.PORT);
    String run =
        api.submit(
            Tasks.of(
                "repo",
                Visitor.site(folder),
                "policy",
                Visitor.policy(),
                "services",
                List.of(web),
                "commands",
                "echo $CORDON_ROUND > round"));
    JsonNode approval = api.pending(run);
    Visitor first = Visitor.open(api, run);
    assertThat(first.await("/files/round")).endsWith("1\n");

    api.decide(approval, "request_changes", "again").expect(200);
    api.pending(run);

    assertThat(first.get("/")).contains("the review is over");
    assertThat(Visitor.open(api, run).await("/files/round")).endsWith("2\n");
    api.cancel(run);
    api.awaitClosed(run, "cancelled");
  }
}
