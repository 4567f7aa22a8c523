package dev.cordon.system.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.GitServer;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Once a run has adopted a clone, that is its checkout for every route and tool. */
@ExtendWith(SharedServer.class)
class ClonedCheckoutIT {
  private static final String URL = "http://git.test/.git";
  private static final String FOLDER = "/home/user/shop";

  @Test
  void commandsFilesAndTheDiffAreThoseOfTheClone(Server server, @TempDir Path folder)
      throws IOException {
    Api api = server.api();
    Repo repo = Repo.withGreeting(folder);
    try (GitServer git = new GitServer(repo);
        McpClient client = McpClient.overHttp(server)) {
      Map<String, String> rule =
          Map.of("host", "git.test", "connect_to", URI.create(git.url()).getAuthority());
      String id =
          client.use(
              api.submit(
                  Map.of(
                      "agent",
                      "external",
                      "policy",
                      Tasks.policy("network", Map.of("allow", List.of(rule))))));
      String run = "/v1/runs/" + id;
      Map<String, String> cloning =
          Map.of("id", "cloning", "command", "git clone -q " + URL + " " + FOLDER);
      api.post(run + "/commands", cloning).expect(200);
      api.post(
              run + "/clone",
              Map.of("repo", URL, "commit", repo.git("rev-parse", "HEAD"), "folder", FOLDER))
          .expect(200);

      api.post(run + "/commands", cloning).expect(200);
      assertThat(client.data("get_run").get("clone_folder").asString()).isEqualTo(FOLDER);
      client.data("edit_file", "path", "greeting.txt", "old_text", "hello", "new_text", "bye");
      client.data("write_file", "path", "~/shop/inner/new", "content", "fresh\n");
      assertThat(api.exec(id, "cat greeting.txt").get("stdout").asString()).isEqualTo("bye\n");
      assertThat(
              client.data("run_command", "command", "pwd", "cwd", "inner").get("stdout").asString())
          .isEqualTo(FOLDER + "/inner\n");
      assertThat(client.text("get_diff")).contains("-hello", "+bye", "+fresh");
      api.cancel(id);
    }
  }
}
