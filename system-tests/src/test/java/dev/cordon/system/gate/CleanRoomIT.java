package dev.cordon.system.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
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

@ExtendWith(SharedServer.class)
class CleanRoomIT {
  private static final String TEST =
      "echo 1..1; grep -q goodbye greeting.txt && echo ok 1 - greets || { echo not ok 1 - greets; exit 1; }";

  private final Server server;
  private final Api api;
  @TempDir Path folder;
  private Repo repo;
  private Cli cli;

  CleanRoomIT(Server server) {
    this.server = server;
    this.api = server.api();
  }

  @BeforeEach
  void makeRepository() throws IOException {
    repo = Repo.withGreeting(folder.resolve("repo"));
    cli = Cli.of(server, folder.resolve("home"));
  }

  @Test
  void onRequestTheVeryChangeIsTriedOnTheVeryBase() throws IOException {
    repo.commit("folder/a", "a").commit("file", "b").commit("tool", "c").commit("gone/d", "d");
    String edits =
        "rm -r folder file gone; ln -s /etc folder; mkdir file; printf '\\0' > 'file/é x'; chmod +x tool";
    String run =
        api.submit(Tasks.of("repo", repo, "commands", List.of(Tasks.EDIT, edits), "checks", TEST));
    String tree = api.await(run, "in_review").get("tree").asString();
    String base = repo.git("rev-parse", "HEAD^{tree}");
    repo.commit("greeting.txt", "goodbye from someone else\n");

    assertThat(cli.ok("validate", run))
        .contains("Reproduced", "before: exited with 1  after: passed  agent: passed")
        .containsPattern("fixed +greets");

    JsonNode validation = review(run).get("validation");
    JsonNode before = api.awaitClosed(validation.get("before_run").asString(), "unchanged");
    JsonNode after = api.awaitClosed(validation.get("after_run").asString(), "unchanged");
    assertThat(before.get("tree").asString()).isEqualTo(base);
    assertThat(after.get("tree").asString()).isEqualTo(tree);
    assertThat(after.get("validates").asString()).isEqualTo(run);
    api.approveNext(run);
    api.awaitClosed(run, "delivered");
    assertThat(cli.run("validate", run).exits(2).err()).contains("having ended as delivered");
  }

  @Test
  void byPolicyACheckThatPassedOnlyBesideAnIgnoredFileBlocksTheChange() throws IOException {
    repo.commit(".gitignore", "cache\n");
    String check = "test -e cache";
    Map<String, Object> review =
        Map.of(
            "validate",
            true,
            "required_checks",
            check,
            "auto_approve",
            List.of(Map.of("repo", repo.toString(), "risk", "high")));
    String run =
        api.submit(
            Tasks.of(
                "repo",
                repo,
                "commands",
                Tasks.EDIT + "; touch cache",
                "checks",
                check,
                "policy",
                Tasks.policy("review", review)));

    JsonNode question = api.pending(run);

    assertThat(review(run).get("findings").findValuesAsString("kind"))
        .containsExactly("not_reproduced");
    assertThat(api.decide(question, "approve", "").problem(409)).contains("in the clean room");
    api.cancel(run);
  }

  @Test
  void aFolderIsValidatedTooAndADoubtLeadsTheReview() throws IOException {
    Path plain = Files.createDirectory(folder.resolve("plain"));
    Files.writeString(plain.resolve("greeting.txt"), "hello\n");
    String run =
        api.submit(
            Tasks.of(
                "repo",
                plain.toString(),
                "commands",
                Tasks.EDIT + "; touch ~/trick",
                "checks",
                "test -e ~/trick"));
    api.await(run, "in_review");

    assertThat(cli.run("validate", run).exits(1).out()).contains("Not reproduced");

    assertThat(review(run).at("/findings/0/kind").asString()).isEqualTo("not_reproduced");
    assertThat(cli.ok("reject", run)).contains("Not reproduced");
  }

  @Test
  void itAsksAgainForWhatWasApprovedOnceAndEndsWithItsRun() {
    String run = api.submit(Tasks.of("setup", List.of("date -u", "date"), "commands", "touch new"));
    String question = api.pending(run).get("id").asString();
    assertThat(cli.run("validate", run).exits(2).err()).contains("only a change in review");
    cli.ok("approve", question, "--scope", "run");
    api.approveNext(run);
    api.await(run, "in_review");

    cli.ok("validate", run, "--detach");

    JsonNode validation = review(run).get("validation");
    List<String> rooms =
        List.of(validation.get("before_run").asString(), validation.get("after_run").asString());
    for (String room : rooms) {
      Wait.until(room + " exists", () -> api.get("/v1/runs/" + room).status() == 200);
      assertThat(api.pending(room).get("summary").asString()).isEqualTo("date");
    }
    api.cancel(run);
    rooms.forEach(room -> api.awaitClosed(room, "cancelled"));
    assertThat(review(run).at("/validation/state").asString()).isEqualTo("stopped");
  }

  private JsonNode review(String run) {
    return api.get("/v1/reviews/" + run).expect(200).json();
  }
}
