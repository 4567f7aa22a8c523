package dev.cordon.system.workspace;

import static dev.cordon.system.workspace.Shell.sh;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.value.Digest;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Workspaces through a whole server that runs in an ASCII locale, with work done in a sandbox. */
class WorkspaceIT {
  private static Server server;
  private static Api api;

  private Bench bench;

  @BeforeAll
  static void startServer(@TempDir Path folder) throws IOException {
    server = new Server(folder.resolve("home"), Map.of("LC_ALL", "C"));
    api = server.api();
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @BeforeEach
  void start(@TempDir Path root) throws IOException {
    bench = new Bench(root);
  }

  @Test
  void gitWorksInTheSandboxAndTheFilesDecide() throws IOException {
    bench.commit("echo a > 'é t'; echo b > $'\\xff'; echo c > tool");
    String id =
        submit(
            bench.origin.toString(),
            Map.of(),
            "git log -p && git blame tool && echo b >> 'é t' && git diff --stat && git commit -am work",
            "mv $'\\xff' 漢字 && chmod +x tool && ln -s /workspace out && printf 'a\\0' > binary && rm -rf .git");
    assertThat(deliver(id))
        .containsExactly("A\tbinary", "A\tout", "M\ttool", "M\té t", "R100\t\uFFFD\t漢字");
  }

  @Test
  void aNarrowTaskHasItsScratchAndReferenceAndNoHiddenFile() throws IOException {
    bench.commit("mkdir docs; echo a > docs/a; echo SECRET > docs/key.pem");
    sh(bench.root, "git init -q spec; cd spec; echo rule > s; git add .; git commit -qm s");
    Map<String, Object> paths =
        Map.of("writable_paths", "docs/", "scratch_paths", "node_modules", "hidden_paths", "*.pem");
    String id =
        submit(
            bench.origin.toString(),
            Map.of(
                "policy", Tasks.policy("workspace", paths),
                "references", Map.of("repo", bench.root + "/spec", "at", "/workspace/spec")),
            "! grep -r SECRET . && ! git cat-file --batch --batch-all-objects | grep -a SECRET",
            "! touch ../spec/s && touch node_modules/m && cat ../spec/s >> docs/a");
    assertThat(deliver(id)).containsExactly("M\tdocs/a");
  }

  @Test
  void uncommittedWorkComesAlongWhenAsked() throws IOException {
    bench.commit("echo a > a");
    sh(bench.origin, "echo draft > draft");
    String id = submit(bench.origin.toString(), Map.of("uncommitted", true), "cat draft >> a");
    assertThat(deliver(id)).containsExactly("M\ta", "A\tdraft");
  }

  @Test
  void aPrivatePullRequestWithLfsIsFetchedAndDelivered() throws Exception {
    bench.commit(LfsTest.BASE);
    bench.commit("git checkout -q --detach; echo proposed > p");
    sh(bench.origin, "git update-ref refs/pull/7/head HEAD; git checkout -q main");
    try (Forge forge = Forge.guarded(bench.root)) {
      String entry =
          "{url: '%s', ca_file: %s/ca.pem, token_file: %%s}".formatted(forge.url(""), bench.root);
      Files.writeString(server.home().resolve("r"), Forge.READ_TOKEN);
      Files.writeString(server.home().resolve("w"), Forge.WRITE_TOKEN);
      Files.writeString(
          server.home().resolve("config.yaml"),
          "git: {read: %s, write: %s}".formatted(entry.formatted("r"), entry.formatted("w")));
      String id =
          submit(
              forge.url("origin"),
              Map.of(
                  "policy", Tasks.policy("workspace", Map.of("repo_ref", "pull-request-branch")),
                  "source", Map.of("url", forge.url("origin/pull/7"))),
              "cat p >> a.bin && touch b.bin && test \"$(git status -s)\" = ' M a.bin'");
      assertThat(deliver(id)).containsExactly("M\ta.bin");
      assertThat(
              sh(bench.origin, "cat .git/lfs/objects/*/*/" + Digest.of("large\nproposed\n").hex()))
          .isEqualTo("large\nproposed");
      assertThat(
              sh(
                  server.home(),
                  "grep -rlE '" + Forge.READ_TOKEN + "|" + Forge.WRITE_TOKEN + "' . | sort"))
          .isEqualTo("./r\n./w");
    }
  }

  @Test
  void aFolderThatNoRunOwnsIsRemoved() throws IOException {
    Path orphan =
        Files.createDirectories(server.folderOf("nobodys").resolve("workspace")).getParent();
    Wait.until("the folder is gone", () -> !Files.exists(orphan));
  }

  private String submit(String repo, Map<String, Object> more, String... commands) {
    Map<String, Object> task =
        Tasks.of("repo", repo, "deliver", "branch", "commands", List.of(commands));
    task.putAll(more);
    return api.submit(task);
  }

  /** Approves the change, has native git check its patch and branch, and lists what it touched. */
  private List<String> deliver(String id) throws IOException {
    JsonNode run = api.await(id, "in_review");
    api.approveNext(id);
    api.awaitClosed(id, "delivered");
    Files.write(bench.root.resolve("patch"), api.get("/v1/evidence/" + id + "/patch").bytes());
    String base = run.get("base_commit").asString();
    String trees =
        "export GIT_INDEX_FILE=$PWD/../index; git read-tree %s; git apply --cached ../patch; git write-tree; git rev-parse agent/%s:";
    assertThat(sh(bench.origin, trees.formatted(base, id)).lines())
        .containsExactly(run.get("tree").asString(), run.get("tree").asString());
    return sh(
            bench.origin, "git -c core.quotePath=false diff --name-status " + base + " agent/" + id)
        .lines()
        .toList();
  }
}
