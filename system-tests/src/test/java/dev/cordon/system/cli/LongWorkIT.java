package dev.cordon.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Long work by the command line, across a restart, and then the space that it took. */
class LongWorkIT {
  @TempDir Path folder;

  @Test
  void aRunIsPausedRestartedResumedAndForkedInTwoAndBothForksAreDelivered() throws Exception {
    Repo repo = Repo.withGreeting(folder.resolve("repo"));
    try (Server server = new Server(folder.resolve("home"))) {
      Api api = server.api();
      Object policy =
          Tasks.policy(
              "workspace",
              Map.of("mode", "persistent", "checkpoints", true),
              "sandbox",
              Map.of("template", Map.of("name", "t", "setup", "echo > ~/cache")));
      api.submit(
          Tasks.of(
              "id",
              "long",
              "repo",
              repo,
              "agent",
              "external",
              "policy",
              policy,
              "deliver",
              "branch"));
      api.exec("long", "echo common > start; head -c 2000000 /dev/urandom > ~/large");
      assertThat(cordon("pause", "long").out()).contains("paused", "resume long");

      server.kill();
      server.start();
      cordon("gc", "--older-than", "0s");
      cordon("resume", "long");
      assertThat(cordon("snapshots", "long").out()).contains("$ echo common", "added start");
      assertThat(cordon("diff", "long", "--from", "1").out()).contains("+common");
      for (String side : List.of("left", "right")) {
        cordon("fork", "long", "--id", side, "--", "echo " + side + " >> start");
        api.approveNext(side);
        api.awaitClosed(side, "delivered");
        assertThat(repo.git("show", "agent/" + side + ":start")).isEqualTo("common\n" + side);
      }
      cordon("rewind", "long", "1");
      assertThat(api.exec("long", "ls").get("stdout").asString()).isEqualTo("greeting.txt\n");

      assertThat(
              api.post("/v1/storage/gc", "")
                  .expect(200)
                  .json()
                  .at("/items/0/expired_count")
                  .asInt(-1))
          .isZero();
      JsonNode snapshots =
          cordon("gc", "--older-than", "0s", "--dry-run", "--json").json().at("/storage/0");
      assertThat(snapshots.get("expired_count").asInt())
          .as("the forks, and not the open run")
          .isEqualTo(2);
      assertThat(snapshots.get("expired_bytes").asLong())
          .as("not what they share with it")
          .isBetween(1L, 1_000_000L);
      api.cancel("long");
      api.awaitClosed("long", "cancelled");
      api.post("/v1/storage/gc?older_than=0s", "").expect(200);
      assertThat(
              Programs.run(server.home(), "find", "snapshots", "nodes/local/mirrors", "-type", "f"))
          .isEmpty();
      assertThat(api.post("/v1/runs/long/fork", "").problem(410)).contains("removed");
      api.get("/v1/evidence/left/bundle").expect(200);
    }
  }

  private CliProcess cordon(String... arguments) throws IOException, InterruptedException {
    return CliProcess.start(folder, false, arguments).exits(0);
  }
}
