package dev.cordon.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.cluster.Daemon;
import dev.cordon.system.cluster.Team;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What must work with no shared folder, and with each request going to another replica. */
abstract class SeparateServices extends OnATeam {
  @Test
  void aRunMovesBetweenNodesAndIsDelivered() throws IOException {
    Api sam = team.submitter();
    sam.submit(task("moved", "agent", "external"));
    assertThat(sam.exec("moved", "echo one > first; echo said").get("stdout").asString())
        .isEqualTo("said\n");
    sam.send("PUT", "/v1/runs/moved/files?path=sent", "by the link\n").expect(200);
    String first = sam.run("moved").get("node").asString();

    team.cli().ok("nodes", "drain", first);
    sam.post("/v1/runs/moved/pause", "").expect(200);
    sam.post("/v1/runs/moved/resume", "").expect(200);
    assertThat(sam.run("moved").get("node").asString()).isIn(Team.NODES).isNotEqualTo(first);
    assertThat(team.cli().ok("nodes", "ls")).containsPattern(first + " +drained");
    team.cli().ok("nodes", "resume", first);

    assertThat(sam.get("/v1/runs/moved/files?path=first").expect(200).text()).isEqualTo("one\n");
    assertThat(team.cli().ok("diff", "moved", "--from", "1", "--to", "2")).contains("+one");
    sam.finish("moved");
    sam.await("moved", "in_review");
    assertThat(team.reviewer().get("/runs/moved").expect(200).text()).contains("by the link");
    team.reviewer().approveNext("moved");
    sam.awaitClosed("moved", "delivered");
    assertThat(world.remote().repo().git("show", "agent/moved:sent")).isEqualTo("by the link");
  }

  @Test
  void aTokenWorksEverywhereAtOnceAndIsRevokedEverywhereAtOnce() {
    Api.Answer made = admin.post("/v1/tokens", Map.of("name", "ada", "roles", List.of("auditor")));
    Api ada = admin.withToken(made.expect(201).json().get("token").asString());
    List<String> ofEachService =
        List.of("/v1/runs", "/v1/policies", "/v1/evidence/key", "/v1/approvals");
    for (int status : List.of(200, 401)) {
      for (String route : ofEachService) {
        for (int replica = 0; replica < 2; replica++) {
          ada.get(route).expect(status);
        }
      }
      admin.send("DELETE", "/v1/tokens/" + made.json().get("id").asString(), "").expect(200);
    }
  }

  @Test
  void noTokenOpensANodeAndNoNodeIsBehindTheProxy() throws IOException {
    String route = "/node/v1/runs/any/files?path=any";
    team.adminAt(team.site().setting("gateway", "nodes.a")).get(route).expect(401);
    admin.get(route).expect(404);
  }

  @Test
  void aReplicaIsNotReadyWithoutItsDatabaseAndIsAgainWithIt() {
    team.postgres().crash();
    Api.Answer probe =
        Wait.until(
            "the loss is noticed",
            () -> team.probes("review-0").get("/readyz"),
            answer -> answer.status() == 503);
    assertThat(probe.json().at("/checks/tables").asString()).isNotEqualTo("ok");
    assertThat(probe.json().at("/checks/kafka").asString()).isEqualTo("ok");

    team.postgres().start();
    team.processes().forEach(Daemon::await);
  }

  @Test
  void theCommandLineTrustsOnlyTheAuthorityThatItIsGiven() throws IOException {
    Map<String, String> variables = new HashMap<>(team.cli().environment());
    variables.remove("CORDON_CA_FILE");
    assertThat(new Cli(variables).run("whoami").exits(2).err())
        .contains("is not trusted", "CORDON_CA_FILE");
    assertThat(team.cli().ok("whoami")).contains("admin");
  }

  @Test
  void withThePolicyServiceDownNothingNewRunsAndWorkGoesOnWhenItIsBack() throws IOException {
    Api sam = team.submitter();
    Story story = new Story("halted", Story.Kind.DRIVEN, false, true, Story.Ending.APPROVE, false);
    sam.submit(task("halted", "agent", "external"));
    sam.exec("halted", "true");

    team.processes("policy").forEach(Daemon::kill);
    sam.begin("halted", "waits", story.command("allowed"));
    sam.submit(task("unadmitted", "commands", List.of("echo new > file")));
    // Both have been on the log for as long as it takes the run's node to report twice.
    String node = sam.run("halted").get("node").asString();
    for (int beat = 0; beat < 2; beat++) {
      String last = team.node(node).get("heard_at").asString();
      Wait.until(node + " reports", () -> !team.node(node).get("heard_at").asString().equals(last));
    }
    assertThat(sam.command("halted", "waits").get("state").asString()).isEqualTo("pending");
    assertThat(sam.eventTypes("unadmitted")).containsExactly("TaskAccepted");
    assertThat(world.witness().calls()).noneMatch(call -> call.run().equals("halted"));

    team.processes("policy").forEach(Daemon::start);
    assertThat(sam.awaitCommand("halted", "waits", "exited").get("exit_code").asInt()).isZero();
    assertThat(world.witness().calls()).filteredOn(it -> it.run().equals("halted")).hasSize(1);
    sam.await("unadmitted", "in_review");
    for (String id : List.of("halted", "unadmitted")) {
      sam.cancel(id);
      sam.awaitClosed(id, "cancelled");
    }
    team.processes("policy").forEach(Daemon::await);
  }

  private Map<String, Object> task(String id, String key, Object value) {
    return Map.of("id", id, "repo", world.remote().url(), "deliver", "branch", key, value);
  }
}
