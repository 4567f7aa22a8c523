package dev.cordon.system.keeping;

import static dev.cordon.system.keeping.Kept.act;
import static dev.cordon.system.keeping.Kept.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.secret.SecretStore;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Node;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecondNodeIT {
  @Test
  void aRunResumesOnANodeThatHasNeverSeenItsRepository(@TempDir Path folder) throws IOException {
    Repo repo = Repo.withGreeting(folder.resolve("repo"));
    try (Server server = new Server(folder.resolve("home"), Node.named("second"))) {
      Api api = server.api();
      SecretStore.ofNode(server.home()).put("TOKEN", "the-first-value");
      Object policy =
          Tasks.policy(
              "workspace", Map.of("mode", "persistent"), "secrets", Map.of("expose", "TOKEN"));
      String id = api.submit(Tasks.of("repo", repo, "agent", "external", "policy", policy));
      output(api, id, Tasks.EDIT + "; echo remembered > ~/note; echo $TOKEN > leak");
      act(api, id, "pause", "");
      SecretStore.ofNode(server.home()).put("TOKEN", "the-second-value");
      Programs.run(folder, "mv", "repo", "moved");
      assertThat(api.post("/v1/runs/" + id + "/resume", Map.of("node", "third")).problem(400))
          .contains("third");

      try (Node second = new Node(server, "second")) {
        api.post("/v1/runs/" + id + "/resume", Map.of("node", "second"));

        assertThat(api.await(id, "running").get("node").asString()).isEqualTo("second");
        assertThat(output(api, id, "cat ~/note; git status --short -uno"))
            .isEqualTo("remembered\n M greeting.txt\n");
        assertThat(server.folderOf(id)).doesNotExist();
        api.finish(id);
        api.approveNext(id);
        api.awaitClosed(id, "delivered");
        assertThat(api.get("/v1/evidence/" + id + "/patch").text())
            .contains("-hello", "+goodbye")
            .doesNotContain("the-first-value");
      }
    }
  }
}
