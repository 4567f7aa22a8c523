package dev.cordon.system.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.schemas.Topics;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.GitServer;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Every URL here is of a server that the test starts, so a rule that fails reaches no other. */
@ExtendWith(SharedServer.class)
class BindingsIT {
  private final Server server;
  private final Api admin;
  private final Api bea;
  private final Cli cli;
  private final Repo repo;
  private final GitServer git;

  BindingsIT(Server server, @TempDir Path folder) throws IOException {
    this.server = server;
    admin = server.api();
    bea =
        admin.withToken(
            admin
                .post("/v1/tokens", Map.of("name", "bea", "roles", "submitter", "groups", "bound"))
                .json()
                .get("token")
                .asString());
    cli = Cli.of(server, folder.resolve("cli"));
    repo = Repo.withGreeting(folder.resolve("repo"));
    git = new GitServer(repo);
  }

  @AfterEach
  void unbindAll() throws IOException {
    git.close();
    Files.deleteIfExists(server.home().resolve("config.yaml"));
    for (JsonNode each : admin.get("/v1/bindings").json().get("items")) {
      cli.ok(
          "policy",
          "unbind",
          "--repo",
          each.get("repo").asString(),
          "--submitter",
          each.get("submitter").asString());
    }
    assertThat(cli.ok("policy", "bindings")).contains("No bindings");
  }

  @Test
  void aTaskGetsTheBoundPolicyAndKeepsItButItsForkDoesNot() {
    admin
        .send(
            "PUT",
            "/v1/policies/bound-loose",
            Tasks.policy("workspace", Map.of("checkpoints", true)))
        .expect(200);
    cli.ok("policy", "bind", "bound-loose", "--repo", git.url(), "--submitter", "group:bound");
    String run = bea.submit(Map.of("repo", git.url(), "agent", "external"));
    bea.exec(run, Tasks.EDIT);
    Wait.until(
        "there is a snapshot",
        () -> !bea.get("/v1/runs/" + run + "/snapshots").json().get("items").isEmpty());
    String fork = fork(run);
    assertThat(bea.await(fork, "running").at("/policy/name").asString()).isEqualTo("bound-loose");
    assertThat(admin.events(run).get(1).at("/body/bindings/0/submitter").asString())
        .isEqualTo("group:bound");

    cli.ok("policy", "bind", "strict", "--repo", git.url(), "--submitter", "bea");

    assertThat(cli.ok("policy", "bindings")).contains("127.0.0.1/", "bea", "strict");
    assertThat(bea.exec(run, "uname").get("state").asString()).isEqualTo("exited");
    assertThat(failure(fork(run))).contains("policy_refused", "start a new run");
    assertThat(
            failure(
                bea.submit(Map.of("repo", git.url(), "commands", "true", "policy", "bound-loose"))))
        .contains("policy_refused", "strict");
    bea.cancel(run);
    bea.cancel(fork);
  }

  @Test
  void aTeamsServerRefusesWhatIsNotBoundOrNotOnItsHosts() throws IOException {
    Path config = server.home().resolve("config.yaml");
    Files.writeString(config, "repositories: {require_binding: true}");
    assertThat(failure(bea.submit(Map.of("repo", git.url(), "commands", "true"))))
        .contains("no_binding");
    assertThat(
            failure(
                byTopic(
                    "unbound", Map.of("id", "unbound", "commands", "true", "policy", "strict"))))
        .contains("no_binding");

    Files.writeString(config, "repositories: {hosts: 127.0.0.1}");
    assertThat(failure(admin.submit(Tasks.of("repo", git.url(), "commands", "true"))))
        .contains("host_refused");
    assertThat(cli.run("policy", "bind", "strct", "--repo", "*").exits(2).err()).contains("strict");
  }

  @Test
  void aTopicCannotNameAPathOnTheNode() {
    server
        .kafka()
        .send(
            Topics.TASKS,
            "path",
            Json.bytes(Map.of("id", "by-path", "repo", repo.toString(), "commands", "true")));

    admin.awaitClosed(byTopic("path", Map.of("id", "after-path", "commands", "true")), "unchanged");
    admin.get("/v1/runs/by-path").expect(404);
  }

  private String byTopic(String key, Map<String, String> task) {
    server.kafka().send(Topics.TASKS, key, Json.bytes(task));
    Wait.until("it is a run", () -> admin.get("/v1/runs/" + task.get("id")).status() == 200);
    return task.get("id");
  }

  private String fork(String run) {
    return bea.post("/v1/runs/" + run + "/fork", Map.of()).expect(201).json().get("id").asString();
  }

  private String failure(String run) {
    return admin.await(run, "failed").get("failure").toString();
  }
}
