package dev.cordon.system.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/** Runs the examples for Confluent's JavaScript client and for kcat, as they stand. */
@ExtendWith(SharedServer.class)
class OutsideClientsIT {
  @Test
  void confluentsClientSubmitsApprovesAndReadsARunAndKcatReadsItToo(Server server) {
    assertThat(Checkout.ROOT.resolve("examples/confluent-js/node_modules"))
        .as("run scripts/install-confluent-client")
        .exists();
    Api api = server.api();
    String id = "from-confluent";

    // The default policy asks before a push.
    String said =
        example(
            server,
            "node",
            "confluent-js/submit-and-approve.js",
            id,
            "git push --dry-run; echo 42 > answer.txt");

    assertThat(said.lines()).hasSize(3).endsWith(id + " is delivered");
    assertThat(said).contains("approving the command", "approving the change");
    api.awaitClosed(id, "delivered");
    assertThat(api.get("/v1/evidence/" + id + "/patch").text()).contains("+42");

    List<JsonNode> read =
        example(server, "node", "confluent-js/read-run.js", id)
            .lines()
            .map(Json.MAPPER::readTree)
            .toList();

    // The topic also holds any proposal that lost a race.
    List<String> accepted =
        api.events(id).stream().map(event -> event.get("id").asString()).toList();
    assertThat(read).extracting(event -> event.get("id").asString()).containsSubsequence(accepted);
    assertThat(read.get(0).at("/body/task/commands/0").asString()).startsWith("git push");
    assertThat(read.get(read.size() - 1).at("/body/state").asString()).isEqualTo("delivered");

    assertThat(example(server, "kcat/read-run", id).lines().map(line -> line.split(" ", -1)[2]))
        .containsSubsequence(api.eventTypes(id))
        .startsWith("TaskAccepted");
  }

  private static String example(Server server, String... command) {
    List<String> words =
        new ArrayList<>(
            List.of(
                "timeout",
                "120",
                "env",
                "no_proxy=127.0.0.1",
                "KAFKA=" + server.kafka().brokers(),
                "SCHEMA_REGISTRY=" + server.kafka().registry()));
    words.addAll(List.of(command));
    return Programs.run(Checkout.ROOT.resolve("examples"), words.toArray(String[]::new));
  }
}
