package dev.cordon.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Reaching a limit is a named reason, and leaves other runs alone. */
@ExtendWith(SharedServer.class)
class LimitsIT {
  private static Api api;
  private static String bystander;

  @BeforeAll
  static void startABystander(Server server) {
    api = server.api();
    bystander = api.submit(Tasks.of("agent", "external"));
    api.begin(bystander, "long", "sleep 600");
    api.awaitCommand(bystander, "long", "running");
  }

  @AfterAll
  static void theBystanderWentOn() {
    assertThat(api.command(bystander, "long").get("state").asString()).isEqualTo("running");
    api.cancel(bystander);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          memory    | 64m | out_of_memory | memory    | perl -e '$x = "a" x 1e6; push @all, $x . $_ for 1..300; sleep 600'
          processes | 16  | killed        | processes | for i in $(seq 60); do sleep 600 & done; wait
          cpu_time  | 1s  | killed        | processor | while :; do :; done
          disk      | 16m | killed        | disk      | head -c 40M /dev/zero > big; sleep 600
          """)
  void aCommandPastALimitEndsAndTheRunGoesOn(
      String key, String limit, String state, String word, String text) {
    String id = start(key, limit);

    JsonNode command = api.exec(id, text);

    assertThat(command.get("state").asString()).isEqualTo(state);
    assertThat(command.get("reason").asString()).contains(word);
    assertThat(api.exec(id, "rm -f big /tmp/big; echo next").get("stdout").asString())
        .isEqualTo("next\n");
    api.cancel(id);
  }

  @Test
  void killingEveryProcessLeavesTheSandboxWorking() {
    String id = start("processes", "100");

    api.exec(id, "kill -9 -1");

    assertThat(api.exec(id, "echo next").get("stdout").asString()).isEqualTo("next\n");
    api.cancel(id);
  }

  @Test
  void anIdleRunEnds() {
    assertThat(
            api.awaitClosed(start("idle_timeout", "1s"), "failed").at("/failure/cause").asString())
        .isEqualTo("idle_timeout");
  }

  @Test
  void aRunThatAsksTooOftenEnds() {
    Object policy = Tasks.policy("limits", Map.of("actions", 2));
    String id =
        api.submit(Tasks.of("policy", policy, "commands", List.of("true", "true", "touch third")));

    assertThat(api.awaitClosed(id, "failed").at("/failure/cause").asString())
        .isEqualTo("action_limit");
    assertThat(api.command(id, "command.3").get("state").asString()).isEqualTo("not_started");
  }

  @Test
  void aHeldActionThatNobodyAnswersIsUnansweredNotRejected() {
    String id = start("approval_timeout", "1s");

    JsonNode command = api.exec(id, "date");

    assertThat(command.get("state").asString()).isEqualTo("unanswered");
    assertThat(command.get("reason").asString()).contains("nobody answered");
    api.cancel(id);
  }

  @Test
  void aTaskCannotNameAnImageThatItsPolicyHasNoUseFor() {
    JsonNode run =
        api.awaitClosed(api.submit(Tasks.of("image", "node:22", "commands", "true")), "failed");

    assertThat(run.at("/failure/cause").asString()).isEqualTo("bad_image");
  }

  private static String start(String key, String limit) {
    return api.submit(
        Tasks.of("agent", "external", "policy", Tasks.policy("limits", Map.of(key, limit))));
  }
}
