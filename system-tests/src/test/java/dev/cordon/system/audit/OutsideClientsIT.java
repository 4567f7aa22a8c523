package dev.cordon.system.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Runs the examples for Confluent's JavaScript client and for kcat, as they stand. */
@ExtendWith(SharedServer.class)
class OutsideClientsIT {
  @Test
  void confluentsClientSubmitsApprovesAndReadsARunAndKcatReadsItToo(
      Server server, @TempDir Path folder) throws IOException {
    assertThat(Checkout.ROOT.resolve("examples/confluent-js/node_modules"))
        .as("run scripts/install-confluent-client")
        .exists();
    Api api = server.api();
    Cli cli = new Cli(Map.of("CORDON_HOME", server.home().toString()));
    String id = "from-confluent";

    // The default policy asks before a push.
    String said =
        example(
            "node",
            "confluent-js/submit-and-approve.js",
            config(cli, folder, "producer", "--json"),
            config(cli, folder, "reviewer", "--json"),
            id,
            "git push --dry-run; echo 42 > answer.txt");

    assertThat(said.lines()).hasSize(3).endsWith(id + " is delivered");
    assertThat(said).contains("approving the command", "approving the change");
    api.awaitClosed(id, "delivered");
    assertThat(api.get("/v1/evidence/" + id + "/patch").text()).contains("+42");

    List<JsonNode> read =
        example("node", "confluent-js/read-run.js", config(cli, folder, "auditor", "--json"), id)
            .lines()
            .map(Json.MAPPER::readTree)
            .toList();

    // The topic also holds any proposal that lost a race.
    List<String> accepted =
        api.events(id).stream().map(event -> event.get("id").asString()).toList();
    assertThat(read).extracting(event -> event.get("id").asString()).containsSubsequence(accepted);
    assertThat(read.get(0).at("/body/task/commands/0").asString()).startsWith("git push");
    assertThat(read.get(read.size() - 1).at("/body/state").asString()).isEqualTo("delivered");

    assertThat(
            example("kcat/read-run", config(cli, folder, "auditor", "--format=librdkafka"), id)
                .lines()
                .map(line -> line.split(" ", -1)[2]))
        .containsSubsequence(api.eventTypes(id))
        .startsWith("TaskAccepted");
  }

  private static String config(Cli cli, Path folder, String role, String form) throws IOException {
    return Files.writeString(folder.resolve(role + form), cli.ok("kafka-config", role, form))
        .toString();
  }

  private static String example(String... command) {
    List<String> words = new ArrayList<>(List.of("timeout", "120", "env", "no_proxy=127.0.0.1"));
    words.addAll(List.of(command));
    return Programs.run(Checkout.ROOT.resolve("examples"), words.toArray(String[]::new));
  }
}
