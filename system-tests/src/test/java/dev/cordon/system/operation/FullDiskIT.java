package dev.cordon.system.operation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.TaskStatus;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The home is on a small file system, which others fill, and then a command, and then others. */
@Tag("engine") // Like the engine's tests, it needs root.
class FullDiskIT {
  private static final int MIB = 1 << 20;
  private static final Map<String, String> SETTINGS = Map.of("CORDON_DISK_RESERVE", "96m");

  @TempDir Path folder;
  private Path filler;

  @Test
  void workIsRefusedInTimeAndNoEvidenceIsDamaged() throws IOException {
    Repo repo = Repo.withGreeting(folder.resolve("repo"));
    try (Mount disk = Mount.tmpfs(folder, 160)) {
      filler = disk.home().resolve("filler");
      Server server = disk.start(SETTINGS);
      Api api = server.api();
      Promises promises = new Promises(server, folder);
      String early = promises.submit(api, "repo", repo, "commands", Tasks.EDIT);
      String late = promises.submit(api, "repo", repo, "commands", Tasks.EDIT);
      String idle = promises.submit(api, "agent", "external");
      String greedy = promises.submit(api, "agent", "external");
      String squeezed = promises.submit(api, "agent", "external");
      api.pending(early);
      JsonNode change = api.pending(late);
      api.await(idle, "running");
      api.await(greedy, "running");
      api.await(squeezed, "running");

      fillUntilFree(80 * MIB);
      newWorkIsRefusedAtEveryDoor(server, promises.cli(server), idle);
      promises.approve(api, api.pending(early));
      api.awaitClosed(early, "delivered");
      api.cancel(idle);
      api.awaitClosed(idle, "cancelled");
      promises.cli(server).ok("gc");
      assertThat(api.eventTypes(idle)).contains("ChangeCaptured");

      fillUntilFree(20 * MIB);
      api.cancel(squeezed);
      api.awaitClosed(squeezed, "cancelled");
      assertThat(api.eventTypes(squeezed)).contains("CaptureAbandoned", "WorkspaceRemoved");

      Files.delete(filler);
      Wait.until("it is ready again", () -> api.get("/readyz").status() == 200);
      try (Wire wire = new Wire(server.url())) {
        String token = Files.readString(server.home().resolve("token")).strip();
        assertThat(
                wire.ask(
                    "PUT /v1/runs/" + greedy + "/files?path=big",
                    "Authorization: Bearer " + token,
                    "Content-Length: " + 100 * MIB))
            .startsWith("HTTP/1.1 507")
            .contains("no room for 100 MiB");
      }
      JsonNode writer =
          api.exec(
              greedy, "while :; do head -c 1M /dev/zero >> /tmp/big; echo on; sleep 0.01; done");
      assertThat(writer.get("state").asString()).isEqualTo("killed");
      assertThat(writer.get("reason").asString()).contains("disk is nearly full");
      api.cancel(greedy);
      api.awaitClosed(greedy, "cancelled");
      api.awaitClosed(promises.submitCheap(api), "failed");
      assertThat(Scrape.of(api).of("cordon_runs_closed_total{state=\"cancelled\"}")).isEqualTo(3);

      // A decision is never refused, so with no room at all Kafka meets the end of the disk.
      assertThatThrownBy(() -> fillUntilFree(-1)).hasMessageContaining("No space left");
      CompletableFuture<Boolean> decided =
          CompletableFuture.supplyAsync(() -> acknowledges(api, change));
      Wait.until("Kafka has halted", () -> !server.isAlive());
      assertThatThrownBy(() -> disk.start(SETTINGS)).hasMessageContaining("is full");

      Files.delete(filler);
      Server after = disk.start(SETTINGS);
      promises.assertKept(after.api());
      assertThat(decided.join()).isFalse();
      promises.approve(after.api(), change);
      after.api().awaitClosed(late, "delivered");
      promises.assertAllCloseAndVerify(after);
    }
  }

  private static void newWorkIsRefusedAtEveryDoor(Server server, Cli cli, String run) {
    Api api = server.api();
    assertThat(api.post("/v1/runs", Tasks.of("id", "refused", "commands", "true")).problem(507))
        .contains("disk is nearly full", "cordon gc");
    api.get("/v1/runs/refused").problem(404);
    api.post("/v1/runs/" + run + "/commands", Map.of("command", "true")).problem(507);
    api.send("PUT", "/v1/runs/" + run + "/files?path=a", "text").problem(507);
    assertThat(cli.run("exec", run, "--", "true").exits(1).err()).contains("disk is nearly full");
    server.kafka().send(Topics.TASKS, "by-topic", "{commands: [ls]}".getBytes(UTF_8));
    TaskStatus status =
        server.kafka().await(Topics.TASK_STATUS, "by-topic", TaskStatus.class, any -> true);
    assertThat(status.getFailure().orElseThrow().getCause()).isEqualTo("disk_full");
    assertThat(api.withToken("").get("/readyz").expect(503).json().at("/checks/disk").asString())
        .contains("disk is nearly full");
    api.get("/healthz").expect(200);
  }

  /** The comment is longer than what a file's last page could still take. */
  private static boolean acknowledges(Api api, JsonNode approval) {
    try {
      return api.decide(approval, "approve", "a".repeat(8000)).status() == 200;
    } catch (UncheckedIOException serverIsGone) {
      return false;
    }
  }

  private void fillUntilFree(long bytes) throws IOException {
    byte[] piece = new byte[MIB];
    try (OutputStream out =
        Files.newOutputStream(filler, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
      while (filler.toFile().getUsableSpace() > bytes) {
        out.write(piece);
      }
    }
  }
}
