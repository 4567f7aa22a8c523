package dev.cordon.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.GitServer;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Visitor;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The server stops, politely or not, with runs under way. */
class RestartIT {
  @ParameterizedTest(name = "killed: {0}")
  @ValueSource(booleans = {true, false})
  void eachRunGoesOnFromWhereItWas(boolean killed, @TempDir Path folder) throws IOException {
    Repo repo = Repo.withGreeting(folder.resolve("repo"));
    try (Server server = new Server(folder.resolve("home"));
        GitServer slowToFetch = new GitServer(Repo.withGreeting(folder.resolve("other")));
        GitServer slowToPush = new GitServer(repo)) {
      Api api = server.api();
      api.send("PUT", "/v1/policies/kept", "commands: {auto_allow: ls}").expect(200);
      Path revoked = folder.resolve("revoked");
      Files.writeString(
          server.home().resolve("config.yaml"),
          "secrets: {providers: {TOKEN: {mint: 'echo minted-$$', revoke: 'cat >> %s'}}}"
              .formatted(revoked));
      api.submit(
          Tasks.of(
              "id",
              "minting",
              "agent",
              "external",
              "policy",
              Tasks.policy("secrets", Map.of("expose", "TOKEN"))));
      String token = tokenOf(api);
      api.submit(Tasks.of("id", "closed", "commands", "echo kept"));
      api.submit(Tasks.of("id", "reviewed", "repo", repo, "commands", Tasks.EDIT));
      api.submit(Tasks.of("id", "held", "commands", "date > now"));
      api.submit(Tasks.of("id", "working", "repo", repo, "agent", "external"));
      api.submit(
          Tasks.of(
              "id",
              "pushing",
              "repo",
              slowToPush.url(),
              "commands",
              Tasks.EDIT,
              "deliver",
              "branch"));
      slowToFetch.hold();
      api.submit(Tasks.of("id", "fetching", "repo", slowToFetch.url(), "commands", Tasks.EDIT));
      api.begin("working", "once", "echo begun | tee -a count; sleep 600");
      Wait.until("output", () -> api.command("working", "once").get("stdout_bytes").asInt() > 0);
      String tree = api.await("pushing", "in_review").get("tree").asString();
      slowToPush.hold();
      api.approveNext("pushing");
      slowToPush.awaitHeldRequest();
      slowToFetch.awaitHeldRequest();
      api.post("/v1/runs/pushing/cancel", "").problem(409);
      api.awaitClosed("closed", "unchanged");
      JsonNode change = api.pending("reviewed");
      JsonNode command = api.pending("held");

      Repo site = Visitor.site(folder.resolve("site"));
      List<?> web = List.of(Map.of("name", "web", "command", Visitor.SERVE, "port", Visitor.PORT));
      Map<String, Object> served =
          Tasks.of("repo", site, "services", web, "policy", Visitor.policy(), "agent", "external");
      Visitor live = Visitor.open(api, api.submit(served));
      String shown = api.submit(served);
      api.exec(shown, Tasks.EDIT);
      api.finish(shown);
      api.await(shown, "in_review");
      Visitor throwaway = Visitor.open(api, shown);
      assertThat(throwaway.await("/")).startsWith("HTTP/1.1 200");

      if (killed) {
        server.kill();
        Programs.run(server.home(), "rm", "-r", "tables"); // They are only projections.
      } else {
        server.stop();
      }
      slowToFetch.release();
      slowToPush.release();
      server.start();

      assertThat(api.command("closed", "command.1").get("stdout").asString()).isEqualTo("kept\n");
      assertThat(api.get("/v1/policies/kept").expect(200).text()).contains("auto_allow: ls");
      api.await("fetching", "in_review");
      api.awaitClosed("pushing", "delivered");
      assertThat(repo.git("rev-parse", "agent/pushing^{tree}")).isEqualTo(tree);
      api.decide(change, "approve", "").expect(200);
      api.awaitClosed("reviewed", "delivered");
      api.decide(command, "approve", "").expect(200);
      api.await("held", "in_review");
      assertThat(live.await("/files/greeting.txt")).endsWith("hello\n");
      assertThat(throwaway.await("/")).contains("its node was restarted");
      api.approveNext(shown);
      api.awaitClosed(shown, "delivered");
      assertThat(
              api.awaitCommand("working", "once", killed ? "lost" : "killed")
                  .get("reason")
                  .asString())
          .isEqualTo(killed ? "the node was restarted" : "the server was stopped");
      assertThat(api.exec("working", "cat count").get("stdout").asString()).isEqualTo("begun\n");
      assertThat(tokenOf(api)).isNotEqualTo(token);
      assertThat(Files.readString(revoked))
          .as("revoked once, and the new one not yet")
          .isEqualTo(token);
    }
  }

  /** The files route does not mask. */
  private static String tokenOf(Api api) {
    api.exec("minting", "echo $TOKEN > /tmp/token");
    return api.get("/v1/runs/minting/files?path=/tmp/token").expect(200).text();
  }
}
