package dev.cordon.system.keeping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A template is built once for its lockfiles, and no run can change what another gets. */
@ExtendWith(SharedServer.class)
class TemplateIT {
  private static final String BUILD =
      "ls -A > ~/saw; mkdir -p deps ~/.cache; cat deps.lock > deps/built; echo $RANDOM$RANDOM > ~/.cache/once; echo mine > greeting.txt";
  private static final String SHOW = "cat ~/saw deps/built greeting.txt ~/.cache/once";

  private Api api;
  private Repo repo;

  @BeforeEach
  void connect(Server server, @TempDir Path folder) throws IOException {
    api = server.api();
    repo = Repo.withGreeting(folder).commit(".gitignore", "deps/\n").commit("deps.lock", "v1\n");
  }

  @Test
  void itIsBuiltFromTheLockfilesAloneAndReusedUntilTheyChange() throws IOException {
    String first = run(BUILD, SHOW + "; echo poison | tee deps/built > ~/.cache/once");
    repo.commit("other.txt", "another commit\n");
    String second = run(BUILD, SHOW);
    repo.commit("deps.lock", "v2\n");
    String third = run(BUILD, SHOW);

    assertThat(shown(first)).startsWith("deps.lock\nv1\nhello\n").isEqualTo(shown(second));
    assertThat(shown(third)).startsWith("deps.lock\nv2\nhello\n");
    assertThat(List.of(first, second, third)).map(this::built).containsExactly(true, false, true);
  }

  @Test
  void aTasksVariablesCannotReachAnotherTasksTemplate() {
    String build = "echo ${MIRROR:-usual} > ~/from";
    Map<String, Object> task = task(build, "cat ~/from");
    task.put("env", Map.of("MIRROR", "odd"));
    api.awaitClosed(api.submit(task), "unchanged");

    assertThat(shown(run(build, "cat ~/from"))).isEqualTo("usual\n");
  }

  @Test
  void aFailedSetUpIsNotKeptAndIsNoChange() {
    for (int i = 0; i < 2; i++) {
      String id = api.submit(task("echo half > half; false", "true"));

      JsonNode run = api.awaitClosed(id, "failed");

      assertThat(run.at("/failure/cause").asString()).isEqualTo("setup_failed");
      assertThat(run.at("/change/files").asInt(-1)).isZero();
      assertThat(built(id)).isTrue();
    }
  }

  private Map<String, Object> task(String build, String command) {
    Object template = Map.of("name", "deps", "setup", build, "lockfiles", "deps.lock");
    Object policy =
        Tasks.policy(
            "sandbox", Map.of("template", template), "workspace", Map.of("checkpoints", true));
    return Tasks.of("repo", repo, "policy", policy, "commands", command);
  }

  private String run(String build, String command) {
    String id = api.submit(task(build, command));
    api.awaitClosed(id, "unchanged");
    return id;
  }

  private String shown(String id) {
    return api.command(id, "command.1").get("stdout").asString();
  }

  private boolean built(String id) {
    return api.get("/v1/runs/" + id + "/commands/template.1").status() == 200;
  }
}
