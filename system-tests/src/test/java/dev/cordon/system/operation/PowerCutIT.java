package dev.cordon.system.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.schemas.Topics;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The home is on ext4, which is shut down with no flush while tasks are being acknowledged. */
@Tag("engine") // Like the engine's tests, it needs root.
class PowerCutIT {
  @TempDir Path folder;

  @Test
  void whatWasAcknowledgedSurvivesAndWithoutTheFlushItWouldNot() throws Exception {
    Repo repo = Repo.withGreeting(folder.resolve("repo"));
    try (Mount first = Mount.newExt4(disk(1))) {
      Server before = first.start(Map.of());
      Api api = before.api();
      Promises promises = new Promises(before, folder);
      String reviewed = promises.submit(api, "repo", repo, "commands", Tasks.EDIT);
      String working = promises.submit(api, "repo", repo, "agent", "external");
      api.begin(working, "once", "sleep 600");
      api.awaitCommand(working, "once", "running");
      JsonNode change = api.pending(reviewed);
      String token =
          api.post("/v1/tokens", Map.of("name", "ada", "roles", "auditor"))
              .expect(201)
              .json()
              .get("token")
              .asString();
      api.send("PUT", "/v1/policies/kept", "commands: {default: auto_allow}").expect(200);
      CompletableFuture<Void> load = submitUntilItFails(api, promises);
      promises.approve(api, change);

      try (Mount second = first.cutPower(disk(2))) {
        assertThatThrownBy(load::join).isNotNull();
        Server after = second.start(Map.of());
        Api again = after.api();
        promises.assertKept(again);
        again.withToken(token).get("/v1/runs").expect(200);
        again.awaitClosed(reviewed, "delivered");
        assertThat(again.get("/v1/evidence/" + reviewed + "/patch").text()).contains("+goodbye");

        // Its files were never flushed, so it must not go on as if they were whole.
        assertThat(again.awaitClosed(working, "failed").at("/failure/cause").asString())
            .isEqualTo("power_cut");
        assertThat(again.command(working, "once").get("state").asString()).isEqualTo("lost");
        assertThat(again.eventTypes(working)).containsOnlyOnce("CommandStarted");

        String fresh =
            promises.submit(
                again, "repo", repo, "policy", "kept", "commands", "grep hello greeting.txt");
        again.awaitClosed(fresh, "unchanged");
        promises.assertAllCloseAndVerify(after);

        turnOffTheFlush(after);
        CompletableFuture<Void> unflushed = submitUntilItFails(again, promises);
        try (Mount third = second.cutPower(disk(3))) {
          assertThatThrownBy(unflushed::join).isNotNull();
          Programs.run(folder, "rm", "-r", third.home().resolve("tables").toString());
          Api last = third.start(Map.of()).api();
          assertThatThrownBy(() -> promises.assertKept(last))
              .hasMessageContaining("acknowledged tasks that are lost");
          last.awaitClosed(reviewed, "delivered");
          assertThat(Scrape.of(last).of("cordon_runs_closed_total{state=\"delivered\"}"))
              .as("what a replay of the whole log counted")
              .isZero();
        }
      }
    }
  }

  private Path disk(int number) throws IOException {
    return Files.createDirectory(folder.resolve("disk-" + number));
  }

  /** Returns once several are acknowledged, so that the cut falls among them. */
  private static CompletableFuture<Void> submitUntilItFails(Api api, Promises promises) {
    int before = promises.tasks();
    CompletableFuture<Void> load =
        CompletableFuture.runAsync(
            () -> {
              while (true) {
                promises.submitCheap(api);
              }
            });
    Wait.until("tasks are acknowledged", () -> promises.tasks() >= before + 5 || load.isDone());
    assertThat(load).isNotDone();
    return load;
  }

  private static void turnOffTheFlush(Server server) throws Exception {
    ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, Topics.RUNS);
    ConfigEntry never = new ConfigEntry("flush.messages", String.valueOf(Long.MAX_VALUE));
    try (Admin admin = Admin.create(server.kafka().client())) {
      admin
          .incrementalAlterConfigs(
              Map.of(topic, List.of(new AlterConfigOp(never, AlterConfigOp.OpType.SET))))
          .all()
          .get();
      Wait.until(
          "the broker has it",
          () -> admin.describeConfigs(List.of(topic)).all().get().get(topic).get(never.name()),
          found -> found.value().equals(never.value()));
    }
  }
}
