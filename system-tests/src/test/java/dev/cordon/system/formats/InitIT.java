package dev.cordon.system.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Runs with what {@code cordon init} wrote. */
@ExtendWith(SharedServer.class)
class InitIT {
  private static final String LOOSEN =
      "mkdir -p .cordon && echo 'network: {default: allow}' > .cordon/policy.yaml";

  @Test
  void theFilesTakeWorkToReviewAndNoRunCanChangeThem(Server server, @TempDir Path folder)
      throws IOException {
    Repo repo =
        Repo.withGreeting(folder.resolve("greeter"))
            .commit("Makefile", "test:\n\tgrep goodbye greeting.txt && test ! -e .env\n")
            .commit(".env", "KEY=secret\n");
    Cli cli = Cli.of(server, folder.resolve("home"));
    cli.ok("init", repo.toString());
    String task = repo + "/.cordon/task.yaml";
    assertThat(run(cli, task, "true").at("/failure/cause").asString()).isEqualTo("unknown_policy");
    cli.ok("policy", "put", "repo-greeter", repo + "/.cordon/policy.yaml");

    JsonNode work = run(cli, task, "echo goodbye > greeting.txt");
    assertThat(work.get("state").asString()).isEqualTo("in_review");
    assertThat(work.at("/checks/0/passed").asBoolean()).isTrue();
    server.api().cancel(work.get("id").asString());

    // Until the folder is committed there is nothing to mount, so it is the change that is refused.
    assertThat(run(cli, task, LOOSEN).at("/failure/cause").asString()).isEqualTo("change_refused");
    repo.commit("greeting.txt", "with the policy\n");
    assertThat(run(cli, task, LOOSEN).at("/failure/cause").asString()).isEqualTo("command_failed");
  }

  private static JsonNode run(Cli cli, String task, String command) {
    return Json.MAPPER.readTree(cli.run("run", task, "--json", "--", command).out());
  }
}
