package dev.cordon.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Runs that a program drives over HTTP. */
@ExtendWith(SharedServer.class)
class ExternalAgentIT {
  private final Server server;
  private final Api api;
  private String id;

  ExternalAgentIT(Server server) {
    this.server = server;
    this.api = server.api();
  }

  @BeforeEach
  void startRun(@TempDir Path folder) throws IOException {
    id =
        api.submit(
            Tasks.of(
                "repo",
                Repo.withGreeting(folder),
                "agent",
                "external",
                "policy",
                Tasks.policy("limits", Map.of("output", "64k")),
                "env",
                Map.of("FROM_TASK", "t"),
                "setup",
                "echo ready > ~/state",
                "checks",
                "cat greeting.txt"));
    api.await(id, "running");
  }

  @AfterEach
  void endRun() {
    api.post("/v1/runs/" + id + "/cancel", "");
    Wait.until("the run is closed", () -> api.run(id).get("cleaned").asBoolean());
  }

  @Test
  void aCommandIsRecordedWholeButItsInputsStayOffTheLog() {
    JsonNode command =
        api.exec(
            id,
            Map.of(
                "command", "pwd; cat ~/state; echo $FROM_TASK ${#MINE}; wc -c; echo é >&2; exit 4",
                "cwd", ".git",
                "env", Map.of("MINE", "private-value"),
                "stdin", "private-input"));

    assertThat(command.get("stdout").asString())
        .isEqualTo("/workspace/project/.git\nready\nt 13\n13\n");
    assertThat(command.get("stderr").asString()).isEqualTo("é\n");
    assertThat(command.get("exit_code").asInt()).isEqualTo(4);
    assertThat(command.get("pid").asInt()).isPositive();
    assertThat(command.get("duration_ms").isNumber()).isTrue();
    assertThat(Instant.parse(command.get("started_at").asString())).isBefore(Instant.now());
    assertThat(command.get("rule").asString()).isNotBlank();
    assertThat(api.events(id).toString()).contains("MINE").doesNotContain("private-");
  }

  @Test
  void theSandboxHasNothingOfTheServers() {
    JsonNode command =
        api.exec(id, "env; tail -n +3 /proc/net/dev | cut -d: -f1; ls '" + server.home() + "'");

    assertThat(command.get("stdout").asString())
        .doesNotContain(SharedServer.CANARY, "CORDON_HOME", "eth0")
        .endsWith(" lo\n");
    assertThat(command.get("stderr").asString()).contains("No such file");
  }

  @Test
  void aDeniedCommandDoesNotRunInAnyPart() {
    JsonNode command = api.exec(id, "touch ran; whoami");

    assertThat(command.get("state").asString()).isEqualTo("denied");
    assertThat(command.get("rule").asString()).contains("whoami");
    api.get("/v1/runs/" + id + "/files?path=ran").problem(404);
  }

  @Test
  void aHeldCommandRunsOnceItsVeryTextIsApproved() {
    api.begin(id, "held", "date > ran");
    JsonNode approval = api.pending(id);
    assertThat(approval.get("summary").asString()).isEqualTo("date > ran");
    String decision = "/v1/approvals/" + approval.get("id").asString() + "/decision";

    api.post(decision, Map.of("decision", "approve", "digest", "sha256:0")).problem(409);
    api.decide(approval, "request_changes", "").problem(400);
    api.get("/v1/runs/" + id + "/files?path=ran").problem(404);
    api.decide(approval, "approve", "").expect(200);

    api.awaitCommand(id, "held", "exited");
    api.get("/v1/runs/" + id + "/files?path=ran").expect(200);
    api.decide(approval, "reject", "").problem(409);
  }

  @Test
  void aRejectionCarriesItsReasonToTheAgent() {
    api.begin(id, "held", "date");

    api.decide(api.pending(id), "reject", "use the fixed clock").expect(200);

    assertThat(api.awaitCommand(id, "held", "rejected").get("reason").asString())
        .contains("use the fixed clock");
  }

  @Test
  void theSameIdAgainIsTheSameCommand() {
    Map<String, String> request = Map.of("id", "once", "command", "echo x >> count");
    api.exec(id, request);
    api.exec(id, request);

    assertThat(api.get("/v1/runs/" + id + "/files?path=count").text()).isEqualTo("x\n");
    api.post("/v1/runs/" + id + "/commands", Map.of("id", "once", "command", "true")).problem(409);
  }

  @Test
  void outputCanBeReadWhileTheCommandRuns() {
    api.begin(id, "slow", "echo first; until [ -e go ]; do sleep 0.05; done; echo last");

    Wait.until("output", () -> api.command(id, "slow").get("stdout").asString().equals("first\n"));
    api.send("PUT", "/v1/runs/" + id + "/files?path=go", "").expect(200);
    int seq = api.awaitCommand(id, "slow", "exited").get("seq").asInt();

    assertThat(api.get("/v1/runs/" + id + "/stream?follow=false&after=" + seq).lines())
        .map(line -> line.get("type").asString())
        .filteredOn(type -> !type.equals("FileWritten"))
        .containsExactly(
            "ActionDecided", "CommandStarted", "OutputChunk", "OutputChunk", "CommandEnded");
  }

  @Test
  void pastTheOutputLimitHeadAndTailAreKept() {
    JsonNode command = api.exec(id, "seq 1000000");

    assertThat(command.get("stdout").asString())
        .startsWith("1\n2\n")
        .contains("[" + (6_888_896 - 65_536) + " bytes left out]")
        .endsWith("\n1000000\n");
    assertThat(command.get("stdout_bytes").asLong()).isEqualTo(6_888_896);
    assertThat(command.get("truncated").asBoolean()).isTrue();
  }

  @Test
  void aTimeOutIsNotAnExit() {
    JsonNode command = api.exec(id, Map.of("command", "sleep 600", "timeout", "200ms"));

    assertThat(command.get("state").asString()).isEqualTo("timed_out");
    assertThat(command.get("exit_code").isNull()).isTrue();
  }

  @Test
  void filesGoInAndOutAsBytesAndOnlyWhereACommandCouldWrite() {
    byte[] bytes = new byte[3_000_000];
    new Random(1).nextBytes(bytes);
    String files = "/v1/runs/" + id + "/files?path=";

    JsonNode written = api.send("PUT", files + "new/a%20b%2B.bin", bytes).expect(200).json();

    assertThat(api.get(files + "/workspace/project/new/a%20b%2B.bin").bytes()).isEqualTo(bytes);
    assertThat("sha256:" + api.exec(id, "sha256sum 'new/a b+.bin'").get("stdout").asString())
        .startsWith(written.get("digest").asString());
    api.send("PUT", files + "/usr/bin/new", bytes).problem(403);
    api.get(files + "new").problem(400);
    api.get(files + URLEncoder.encode(server.home() + "/token", UTF_8)).problem(404);
  }

  @Test
  void finishingRunsTheChecksAndRequestingChangesHandsTheRunBack() {
    api.exec(id, Tasks.EDIT);
    api.finish(id);
    assertThat(api.await(id, "in_review").at("/checks/0/passed").asBoolean()).isTrue();
    api.post("/v1/runs/" + id + "/commands", Map.of("command", "true")).problem(409);

    api.decide(api.pending(id), "request_changes", "again").expect(200);

    assertThat(api.await(id, "running").get("feedback").asString()).isEqualTo("again");
    assertThat(api.exec(id, "cat greeting.txt ~/state").get("stdout").asString())
        .isEqualTo("goodbye\nready\n");
    api.finish(id);
    api.approveNext(id);
    api.awaitClosed(id, "delivered");
    api.post("/v1/runs/" + id + "/cancel", "").problem(409);
  }

  @Test
  void cancellingKillsWhatRunsAndWithdrawsWhatWaits() {
    api.begin(id, "busy", "sleep 600");
    api.begin(id, "held", "date");
    api.awaitCommand(id, "busy", "running");
    JsonNode approval = api.pending(id);

    api.cancel(id);

    api.awaitClosed(id, "cancelled");
    assertThat(api.command(id, "busy").get("state").asString()).isEqualTo("killed");
    assertThat(api.command(id, "held").get("state").asString()).isEqualTo("not_started");
    assertThat(api.decide(approval, "approve", "").problem(409)).contains("withdrawn");
    assertThat(server.folderOf(id)).doesNotExist();
  }
}
