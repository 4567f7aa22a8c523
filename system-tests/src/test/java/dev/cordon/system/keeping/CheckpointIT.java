package dev.cordon.system.keeping;

import static dev.cordon.system.keeping.Kept.act;
import static dev.cordon.system.keeping.Kept.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.secret.SecretStore;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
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

/** Checkpoints, and what is made of them: diffs, rewinds and forks. */
@ExtendWith(SharedServer.class)
class CheckpointIT {
  private Api api;
  private Repo repo;

  @TempDir Path folder;

  @BeforeEach
  void connect(Server server) throws IOException {
    api = server.api();
    repo = Repo.withGreeting(folder.resolve("repo"));
  }

  @Test
  void theDefaultPolicyShowsWhichCommandWroteWhatEvenOneThatFails() throws IOException {
    String id =
        api.submit(
            Tasks.of(
                "repo",
                repo,
                "policy",
                "default",
                "commands",
                List.of(Tasks.EDIT, "true", "rm greeting.txt; echo x > new; false")));
    String tree = api.awaitClosed(id, "failed").get("tree").asString();

    assertThat(api.events(id))
        .filteredOn(event -> event.get("type").asString().equals("SnapshotTaken"))
        .map(
            event ->
                event.at("/body/commands")
                    + " "
                    + event.at("/body/paths").findValuesAsString("path"))
        .containsExactly(
            "[] []",
            "[\"command.1\"] [greeting.txt]",
            "[\"command.2\"] []",
            "[\"command.3\"] [greeting.txt, new]");
    String diff = "/v1/evidence/" + id + "/diff";
    assertThat(api.get(diff + "?to=2").text()).contains("-hello", "+goodbye");
    assertThat(api.get(diff + "?path=new").text()).contains("+x").doesNotContain("greeting");
    assertThat(repo.treeAfter(api.get(diff + "?from=1&to=4").expect(200).bytes())).isEqualTo(tree);
    assertThat(api.get(diff + "?to=9").problem(404)).contains("no snapshot");
  }

  @Test
  void whatOnlyASnapshotHoldsIsInNoBundle() throws IOException {
    String id =
        api.submit(
            Tasks.of("policy", Kept.CHECKPOINTS, "commands", "echo $((6*7))-private > ~/note"));
    api.awaitClosed(id, "unchanged");
    Files.write(
        folder.resolve("bundle.tgz"),
        api.get("/v1/evidence/" + id + "/bundle").expect(200).bytes());

    assertThat(Programs.run(folder, "tar", "-xzOf", "bundle.tgz"))
        .contains("SnapshotTaken")
        .doesNotContain("42-private");
    String fork = act(api, id, "fork", Map.of("agent", "external")).get("id").asString();
    assertThat(output(api, fork, "cat ~/note")).isEqualTo("42-private\n");
  }

  @Test
  void aForkHoldsBackASecretThatItsParentWroteEvenOnceItHasChanged(Server server)
      throws IOException {
    SecretStore secrets = SecretStore.ofNode(server.home());
    secrets.put("FORKED", "the-first-value");
    Object policy =
        Tasks.policy(
            "workspace", Map.of("checkpoints", true), "secrets", Map.of("expose", "FORKED"));
    String id = api.submit(Tasks.of("repo", repo, "policy", policy, "agent", "external"));
    output(api, id, "echo $FORKED > leak");
    secrets.put("FORKED", "the-second-value");

    String fork =
        act(api, id, "fork", Map.of("commands", "grep -q first leak && " + Tasks.EDIT))
            .get("id")
            .asString();

    api.await(fork, "in_review");
    assertThat(api.get("/v1/evidence/" + fork + "/patch").text())
        .contains("+goodbye")
        .doesNotContain("the-first-value");
    assertThat(Kept.snapshots(api, id).at("/1/secrets")).hasToString("[\"FORKED\"]");
    api.cancel(id);
    api.awaitClosed(id, "cancelled");
    assertThat(api.post("/v1/runs/" + id + "/fork", "{}").problem(409)).contains("secret");
  }

  @Test
  void aRewindPutsFilesAndHomeBackAndKeepsTheHistory() {
    String id = api.submit(Tasks.of("repo", repo, "policy", Kept.CHECKPOINTS, "agent", "external"));
    output(api, id, "echo good | tee ~/note > kept");
    output(api, id, "echo bad | tee ~/note kept > wrong; rm greeting.txt");

    act(api, id, "rewind", Map.of("snapshot", 2));

    assertThat(output(api, id, "ls; cat kept ~/note"))
        .isEqualTo("greeting.txt\nkept\ngood\ngood\n");
    assertThat(Kept.snapshots(api, id))
        .map(it -> it.get("written").asInt())
        .containsExactly(0, 1, 3, 0);
    act(api, id, "rewind", Map.of("snapshot", 3));
    api.finish(id);
    assertThat(api.await(id, "in_review").at("/change/paths").findValuesAsString("path"))
        .contains("wrong");
  }

  @Test
  void aForkRunsSetUpOnlyIfItsSnapshotIsFromBeforeIt() {
    String id =
        api.submit(
            Tasks.of(
                "repo",
                repo,
                "policy",
                Kept.CHECKPOINTS,
                "setup",
                "echo once >> log",
                "agent",
                "external"));
    output(api, id, "echo work >> log");

    JsonNode early = act(api, id, "fork", Map.of("snapshot", 1));
    String late = act(api, id, "fork", "").get("id").asString();

    assertThat(early.get("parent")).hasToString("{\"run\":\"" + id + "\",\"snapshot\":1}");
    assertThat(output(api, early.get("id").asString(), "cat log")).isEqualTo("once\n");
    assertThat(output(api, late, "cat log; git branch --show-current; git log --format=%s"))
        .isEqualTo("once\nwork\nagent/" + late + "\ngreeting.txt\n");
    assertThat(api.post("/v1/runs/" + id + "/fork", Map.of("id", late, "snapshot", 1)).problem(409))
        .contains("another task");
  }
}
