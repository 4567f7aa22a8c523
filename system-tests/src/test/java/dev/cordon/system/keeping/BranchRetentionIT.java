package dev.cordon.system.keeping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.GitServer;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only a delivered branch that nobody needs, and nobody has touched, is deleted. */
@ExtendWith(SharedServer.class)
class BranchRetentionIT {
  @ParameterizedTest(name = "remote: {0}")
  @ValueSource(booleans = {true, false})
  void mergedAndReplacedBranchesGoAndTheRestStay(
      boolean remote, Server server, @TempDir Path folder) throws IOException {
    Api api = server.api();
    Repo repo = Repo.withGreeting(folder);
    try (GitServer host = new GitServer(repo)) {
      Map<String, String> ids = new LinkedHashMap<>();
      for (String name : List.of("moved", "replaced", "newest", "merged")) {
        String id = name + "-" + remote;
        Object source = Map.of("key", name.equals("merged") ? "T-2" : "T-1");
        api.submit(
            Tasks.of(
                "id",
                id,
                "repo",
                remote ? host.url() : repo,
                "source",
                source,
                "commands",
                "echo > " + name,
                "deliver",
                "branch"));
        ids.put(name, id);
      }
      for (String id : ids.values()) {
        api.approveNext(id);
        api.awaitClosed(id, "delivered");
      }
      repo.git("merge", "-q", "--ff-only", "agent/" + ids.get("merged"));
      repo.git("branch", "-f", "agent/" + ids.get("moved"), "main");

      assertThat(api.get("/v1/branches").expect(200).text())
          .contains("merged", "replaced by newest-" + remote);
      assertThat(repo.git("branch", "--list", "agent/*").lines()).hasSize(4);
      api.post("/v1/branches/gc", "").expect(200);

      assertThat(repo.git("branch", "--list", "agent/*").lines().map(String::strip))
          .containsExactly("agent/moved-" + remote, "agent/newest-" + remote);
    }
  }
}
