package dev.cordon.system.operation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;

/** What a server has acknowledged, to hold it to after a disaster. */
final class Promises {
  private final List<String> tasks = new CopyOnWriteArrayList<>();
  private final List<String> approvals = new CopyOnWriteArrayList<>();
  private final Path folder;
  private final Path keys;

  /** Keeps the server's public keys as they are now. */
  Promises(Server server, Path folder) throws IOException {
    this.folder = folder;
    keys = Files.writeString(folder.resolve("keys.pem"), cli(server).ok("evidence", "keys"));
  }

  String submit(Api api, Object... keysAndValues) {
    String id = api.submit(Tasks.of(keysAndValues));
    tasks.add(id);
    return id;
  }

  /** A task that is accepted and then fails at once, so that it costs no sandbox. */
  String submitCheap(Api api) {
    return submit(api, "policy", "nobodys", "commands", "true");
  }

  void approve(Api api, JsonNode approval) {
    api.decide(approval, "approve", "").expect(200);
    approvals.add(approval.get("id").asString());
  }

  int tasks() {
    return tasks.size();
  }

  void assertKept(Api api) {
    assertThat(tasks.stream().filter(id -> api.get("/v1/runs/" + id).status() != 200))
        .as("acknowledged tasks that are lost")
        .isEmpty();
    for (String approval : approvals) {
      assertThat(api.get("/v1/approvals/" + approval).expect(200).json().get("state").asString())
          .as("the acknowledged decision on %s", approval)
          .isEqualTo("approved");
    }
  }

  /** Every run must come to its close by itself, with a bundle that the old keys verify. */
  void assertAllCloseAndVerify(Server server) throws IOException {
    Cli offline = new Cli(Map.of("CORDON_HOME", folder.resolve("client").toString()));
    Api api = server.api();
    for (String id : tasks) {
      Wait.until(id + " is closed", () -> api.run(id), run -> run.get("cleaned").asBoolean());
      Path bundle = folder.resolve(id + ".tar.gz");
      Files.write(bundle, api.get("/v1/evidence/" + id + "/bundle").expect(200).bytes());
      offline.ok("evidence", "verify", bundle.toString(), "--key", keys.toString());
    }
  }

  Cli cli(Server server) throws IOException {
    return Cli.of(server, folder.resolve("client"));
  }
}
