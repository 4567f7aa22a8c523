package dev.cordon.system.keeping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Tasks;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** What the tests of kept runs share. */
final class Kept {
  static final Map<String, Object> PERSISTENT = workspace("mode", "persistent");
  static final Map<String, Object> CHECKPOINTS = workspace("checkpoints", "true");

  private Kept() {}

  /** A policy with these keys and values under {@code workspace}. */
  static Map<String, Object> workspace(String... keysAndValues) {
    Map<String, String> section = new HashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      section.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return Tasks.policy("workspace", section);
  }

  static JsonNode act(Api api, String id, String verb, Object body) {
    return api.post("/v1/runs/" + id + "/" + verb, body)
        .expect(verb.equals("fork") ? 201 : 200)
        .json();
  }

  /** The output of a command that must succeed. */
  static String output(Api api, String id, String text) {
    JsonNode command = api.exec(id, text);
    assertThat(command.get("exit_code").asInt(-1)).as("%s", command).isZero();
    return command.get("stdout").asString();
  }

  static JsonNode snapshots(Api api, String id) {
    return api.get("/v1/runs/" + id + "/snapshots").expect(200).json().get("items");
  }

  /** No folder, and no process that names it or has it mounted. */
  static void assertNothingLeft(Server server, String id) {
    assertThat(server.folderOf(id)).doesNotExist();
    String script =
        "grep -lsE '/[r]uns/" + id + "/' /proc/[0-9]*/cmdline /proc/[0-9]*/mountinfo || true";
    assertThat(Programs.run(server.home(), "bash", "-c", script)).isEmpty();
  }
}
