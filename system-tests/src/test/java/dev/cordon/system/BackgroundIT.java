package dev.cordon.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.value.Digest;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/** Processes that outlive a request: background commands, what commands leave behind, services. */
@ExtendWith(SharedServer.class)
class BackgroundIT {
  private static final String SERVER =
      "perl -MIO::Socket::INET -e '$s = IO::Socket::INET->new(LocalAddr => \"127.0.0.1:5432\", Listen => 5) or die;"
          + " $SIG{PIPE} = \"IGNORE\"; while ($c = $s->accept) { print $c \"served\\n\"; close $c }'";
  private static final String CLIENT = "cat < /dev/tcp/127.0.0.1/5432";

  private final Api api;

  BackgroundIT(Server server) {
    api = server.api();
  }

  @Test
  void aChildLeftBehindIsListedHeardAndEndedAtCleanUp() {
    String id = api.submit(Tasks.of("agent", "external"));
    String text =
        "(until [ -e /tmp/go ]; do sleep 0.05; done; echo later; exec sleep 600) & echo started";

    JsonNode command = api.exec(id, Map.of("id", "parent", "command", text));
    assertThat(command.get("stdout").asString()).isEqualTo("started\n");
    assertThat(command.get("alive").asBoolean()).isTrue();
    api.exec(id, "touch /tmp/go out");
    Wait.until(
        "the child",
        () ->
            processes(id).contains("\"command\":\"parent\"") && processes(id).contains("\"600\""));
    api.finish(id);

    assertThat(api.pending(id).get("details").has("evidence_gaps")).isFalse();
    assertThat(api.command(id, "parent").get("stdout").asString()).isEqualTo("started\nlater\n");
    assertThat(api.command(id, "parent").get("alive").asBoolean()).isFalse();
    api.cancel(id);
  }

  @Test
  void aBackgroundCommandIsAHandleAndHoldsUpNothing() {
    String id = api.submit(Tasks.of("agent", "external", "checks", CLIENT));
    String commands = "/v1/runs/" + id + "/commands";
    api.await(id, "running");
    assertThat(api.get("/v1/runs/" + id + "/ports/5432").json().get("open").asBoolean()).isFalse();

    api.post(commands, Map.of("id", "db", "command", SERVER, "background", true)).expect(202);
    api.post(commands, Map.of("id", "idle", "command", "sleep 600", "background", true))
        .expect(202);
    assertThat(api.get("/v1/runs/" + id + "/ports/5432?wait=true").json().get("open").asBoolean())
        .isTrue();
    api.post(commands + "/idle/kill", "").expect(204);
    assertThat(api.awaitCommand(id, "idle", "killed").get("reason").asString())
        .isEqualTo("killed by admin");
    api.post(commands + "/idle/kill", "").problem(409);
    api.finish(id);

    assertThat(api.awaitClosed(id, "unchanged").at("/checks/0/passed").asBoolean()).isTrue();
    assertThat(api.command(id, "db").get("state").asString()).isEqualTo("killed");
  }

  @Test
  void aSignalReachesItsCommand() {
    String id = api.submit(Tasks.of("agent", "external"));
    api.begin(id, "polite", "trap 'exit 9' TERM; echo waiting; sleep 600 & wait");
    Wait.until("the trap", () -> api.command(id, "polite").get("stdout_bytes").asInt() > 0);
    String signal = "/v1/runs/" + id + "/commands/polite/signal";

    assertThat(api.post(signal, Map.of("signal", "TREM")).problem(400)).contains("TERM");
    api.post(signal, Map.of("signal", "TERM")).expect(204);

    assertThat(api.awaitCommand(id, "polite", "exited").get("exit_code").asInt()).isEqualTo(9);
    api.cancel(id);
  }

  @Test
  void aTerminalTakesInputAndIsRecordedLikeAnyCommand() {
    String id = api.submit(Tasks.of("agent", "external"));
    String command = "/v1/runs/" + id + "/commands/tty";
    Map<String, Integer> size = Map.of("columns", 80, "rows", 24);
    api.post(
            "/v1/runs/" + id + "/commands",
            Map.of("id", "tty", "command", "read -rs x; stty size; echo ${#x}", "terminal", size))
        .expect(202);

    api.send("PUT", command + "/terminal", Map.of("columns", 120, "rows", 40)).expect(204);
    api.send("PUT", command + "/input", "typed\n").expect(204);

    assertThat(api.awaitCommand(id, "tty", "exited").get("stdout").asString())
        .endsWith("40 120\r\n5\r\n");
    assertThat(api.events(id).toString()).contains(Digest.of("typed\n").toString());
    api.send("PUT", command + "/input", "late").problem(409);
    api.cancel(id);
  }

  @Test
  void servicesStartBeforeSetUpAndAgainInEachSandbox() {
    String id =
        api.submit(
            Tasks.of(
                "services",
                Map.of("name", "db", "command", "sleep 0.3; " + SERVER + " &", "port", 5432),
                "setup",
                CLIENT,
                "commands",
                CLIENT + " >> served"));

    api.decide(api.pending(id), "request_changes", "again").expect(200);
    api.pending(id);

    assertThat(api.get("/v1/evidence/" + id + "/patch").text()).contains("+served\n+served\n");
    assertThat(api.eventTypes(id)).filteredOn("ServiceReady"::equals).hasSize(2);
    api.cancel(id);
  }

  @Test
  void aServiceThatEndsOrNeverListensFailsTheRun() {
    Object policy = Tasks.policy("limits", Map.of("command_timeout", "1s"));

    Map.of("exit 3", "exited with 3", "sleep 600", "nothing listened on port 5432")
        .forEach(
            (command, message) -> {
              Object service = Map.of("name", "db", "command", command, "port", 5432);
              JsonNode run =
                  api.awaitClosed(
                      api.submit(
                          Tasks.of("policy", policy, "services", service, "commands", "true")),
                      "failed");
              assertThat(run.at("/failure/cause").asString()).isEqualTo("service_failed");
              assertThat(run.at("/failure/message").asString()).contains(message);
            });
  }

  private String processes(String id) {
    return api.get("/v1/runs/" + id + "/processes").expect(200).text();
  }
}
