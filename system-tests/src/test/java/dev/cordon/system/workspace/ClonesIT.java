package dev.cordon.system.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.GitServer;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A clone that a driver makes in the sandbox, by way of Cordon's own API. */
@ExtendWith(SharedServer.class)
class ClonesIT {
  private static final String URL = "http://git.test/.git";
  private static final String FOLDER = "/home/user/shop";

  private final Server server;
  private final Api api;
  private final Repo repo;
  private final GitServer git;
  private final Map<String, Object> policy;

  ClonesIT(Server server, @TempDir Path folder) throws IOException {
    this.server = server;
    api = server.api();
    repo = Repo.withGreeting(folder.resolve("repo"));
    git = new GitServer(repo);
    policy =
        Tasks.policy(
            "workspace",
            Map.of("mode", "persistent", "checkpoints", true),
            "network",
            Map.of(
                "allow",
                List.of(
                    Map.of(
                        "host", "git.test", "connect_to", URI.create(git.url()).getAuthority()))));
  }

  @AfterEach
  void close() throws IOException {
    git.close();
    Files.deleteIfExists(server.home().resolve("config.yaml"));
  }

  @Test
  void theBaseIsTheClonedCommitThoughTheBranchMovesAndTheClonesGitGoes() throws IOException {
    String id = cloned(api, policy);
    String base = repo.git("rev-parse", "HEAD");
    repo.commit("later.txt", "not the agent's\n");
    api.post(
            "/v1/runs/" + id + "/clone",
            Map.of("repo", URL, "commit", base, "folder", FOLDER, "deliver", "branch"))
        .expect(200);
    api.exec(id, "cd ~/shop; rm -rf .git; " + Tasks.EDIT + "; touch /workspace/project/elsewhere");

    api.finish(id);
    api.approveNext(id);

    JsonNode run = api.awaitClosed(id, "delivered");
    assertThat(run.get("base_commit").asString()).isEqualTo(base);
    assertThat(repo.git("rev-parse", "agent/" + id + "^")).isEqualTo(base);
    assertThat(repo.git("diff", "--name-only", base, "agent/" + id)).isEqualTo("greeting.txt");
    assertThat(api.get("/v1/runs/" + id + "/snapshots").text()).contains("\"greeting.txt\"");
  }

  @Test
  void aRewindAndAForkKeepTheClone() {
    String id = cloned(api, policy);
    api.exec(id, "cd ~/shop; " + Tasks.EDIT);
    api.exec(id, "true");
    propose(api, id, repo.git("rev-parse", "HEAD"), FOLDER).expect(200);

    // This snapshot is from before the node had the base.
    api.post("/v1/runs/" + id + "/rewind", Map.of("snapshot", 3)).expect(200);
    String fork =
        api.post("/v1/runs/" + id + "/fork", Map.of("snapshot", 3, "commands", "touch forked"))
            .expect(201)
            .json()
            .get("id")
            .asString();
    api.await(id, "running");
    api.finish(id);

    assertThat(api.await(id, "in_review").at("/change/paths").findValuesAsString("path"))
        .containsExactly("greeting.txt");
    assertThat(api.await(fork, "in_review").at("/change/paths").findValuesAsString("path"))
        .containsExactly("forked", "greeting.txt");
    api.cancel(id);
    api.cancel(fork);
  }

  @Test
  void aCloneIsHeldToATasksRulesAndARefusalDoesNotEndTheRun() throws IOException {
    api.send("PUT", "/v1/policies/cloning", policy).expect(200);
    Api cleo =
        api.withToken(
            api.post("/v1/tokens", Map.of("name", "cleo", "roles", "submitter"))
                .json()
                .get("token")
                .asString());
    String id = cloned(cleo, "cloning");
    String base = repo.git("rev-parse", "HEAD");
    String own =
        cleo.exec(
                id,
                "ln -s shop ~/link; cd ~/shop; git commit -qm own --allow-empty; git rev-parse HEAD")
            .get("stdout")
            .asString()
            .strip();

    assertThat(propose(cleo, id, own, FOLDER).problem(409)).contains("does not hold", own);
    assertThat(propose(cleo, id, base, "/home/user/link").problem(409)).contains("link");
    assertThat(propose(cleo, id, base, "/home/user").problem(409)).contains("under the home");
    assertThat(propose(cleo, id, "HEAD", FOLDER).problem(400)).contains("40 digits");
    assertThat(
            cleo.post(
                    "/v1/runs/" + id + "/clone", Map.of("repo", repo.toString(), "folder", FOLDER))
                .problem(403))
        .contains("only an admin");
    assertThat(
            cleo.post(
                    "/v1/runs/" + id + "/clone",
                    Map.of("repo", "http://a:pw@git.test/.git", "folder", FOLDER))
                .problem(400))
        .contains("password");

    Path config = server.home().resolve("config.yaml");
    Files.writeString(config, "repositories: {hosts: git.test}");
    assertThat(propose(cleo, id, base, FOLDER).problem(409)).contains("repositories.hosts");
    Files.delete(config);

    Cli cli = Cli.of(server, repo.folder().resolveSibling("cli"));
    cli.ok("policy", "bind", "strict", "--repo", URL, "--submitter", "cleo");
    Api.Answer bound = propose(cleo, id, base, FOLDER);
    cli.ok("policy", "unbind", "--repo", URL, "--submitter", "cleo");
    assertThat(bound.problem(409)).contains("bound to the policy", "strict");

    propose(cleo, id, base, FOLDER).expect(200);
    assertThat(propose(cleo, id, base, "/home/user/other").problem(409)).contains("one checkout");

    // A link in the clone's place leads the capture nowhere.
    cleo.exec(id, "mv ~/shop ~/moved; touch ~/moved/new; ln -s moved ~/shop");
    cleo.finish(id);
    assertThat(cleo.awaitClosed(id, "unchanged").get("warnings").toString())
        .contains("/home/user/other is not what this run's review covers", "made a link");
  }

  private static String cloned(Api driver, Object policy) {
    String id = driver.submit(Map.of("agent", "external", "policy", policy));
    JsonNode clone = driver.exec(id, "git clone -q " + URL + " " + FOLDER);
    assertThat(clone.get("exit_code").asInt(-1)).as("%s", clone).isZero();
    return id;
  }

  private static Api.Answer propose(Api driver, String id, String commit, String folder) {
    return driver.post(
        "/v1/runs/" + id + "/clone", Map.of("repo", URL, "commit", commit, "folder", folder));
  }
}
