package dev.cordon.system.keeping;

import static dev.cordon.system.keeping.Kept.act;
import static dev.cordon.system.keeping.Kept.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.secret.SecretStore;
import dev.cordon.system.cluster.Daemon;
import dev.cordon.system.cluster.Postgres;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.GitServer;
import dev.cordon.system.harness.Node;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import dev.cordon.system.storage.Site;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A server with S3 and PostgreSQL, and a second node that shares no folder with it. */
class SecondNodeIT {
  @TempDir Path folder;

  @Test
  void aRunGoesOnFromS3OnANodeThatHasNeverSeenItsRepository() throws IOException {
    Repo repo = Repo.withGreeting(folder.resolve("repo"));
    try (Postgres postgres = new Postgres();
        Server server = new Server(folder.resolve("home"), environment(postgres))) {
      Api api = server.api();
      SecretStore.ofNode(server.home()).put("TOKEN", "the-first-value");
      Object policy =
          Tasks.policy(
              "workspace", Map.of("mode", "persistent", "checkpoints", true),
              "secrets", Map.of("expose", "TOKEN"),
              "evidence", Map.of("retention", "1ms"));
      String id = api.submit(Tasks.of("repo", repo, "agent", "external", "policy", policy));
      output(api, id, Tasks.EDIT + "; echo remembered > ~/note; echo $TOKEN > leak");
      output(api, id, "echo later > ~/note; echo later > greeting.txt");
      act(api, id, "pause", "");
      String cloning = pausedWithAClone(api, repo);
      Wait.until("its copy is gone", () -> !Files.exists(copiesOf(server.home(), id)));
      Programs.run(
          folder, "rm", "-rf", "repo", "home/nodes/local/egress", "home/nodes/local/mirrors");
      assertThat(api.post("/v1/runs/" + id + "/resume", Map.of("node", "third")).problem(400))
          .contains("third");

      Path home = homeOfANode(server);
      try (Daemon workspace = start("workspace.WorkspaceApplication", home, server);
          Daemon executor = start("executor.ExecutorApplication", home, server)) {
        api.post("/v1/runs/" + id + "/resume", Map.of("node", "two"));
        assertThat(api.await(id, "running").get("node").asString()).isEqualTo("two");
        assertThat(output(api, id, "cat ~/note")).isEqualTo("later\n");
        act(api, id, "rewind", Map.of("snapshot", 2));
        assertThat(output(api, id, "cat ~/note; git status --short -uno"))
            .isEqualTo("remembered\n M greeting.txt\n");
        assertThat(api.get("/v1/evidence/" + id + "/diff?from=3&to=6").text())
            .contains("-later", "+goodbye");
        assertThat(server.folderOf(id)).doesNotExist();

        String fork = act(api, id, "fork", Map.of("snapshot", 4)).get("id").asString();
        assertThat(output(api, fork, "cat greeting.txt")).isEqualTo("later\n");
        api.cancel(fork);
        api.finish(id);
        api.approveNext(id);
        api.awaitClosed(id, "delivered");
        api.awaitClosed(fork, "cancelled");
        Wait.until("its copy is gone", () -> !Files.exists(copiesOf(home, id)));

        api.post("/v1/runs/" + cloning + "/resume", Map.of("node", "two"));
        assertThat(api.await(cloning, "running").get("node").asString()).isEqualTo("two");
        // Not the other run's edit, whose patch this run would then keep from being removed.
        output(api, cloning, "echo cloned > ~/shop/greeting.txt");
        api.finish(cloning);
        api.await(cloning, "in_review");
        assertThat(api.get("/v1/evidence/" + cloning + "/patch").text())
            .contains("-hello", "+cloned");
        api.cancel(cloning);
        api.awaitClosed(cloning, "cancelled");
      }
      assertThat(api.post("/v1/audit/rebuild", "").expect(200).json().get("runs").asInt())
          .isEqualTo(3);
      assertThat(api.get("/v1/evidence/" + id + "/patch").text())
          .contains("-hello", "+goodbye")
          .doesNotContain("the-first-value");
      assertThat(server.home().resolve("blobs")).doesNotExist();
      assertThat(server.home().resolve("tables")).doesNotExist();
      assertRetentionEmptiesTheBucket(api, id);
    }
  }

  private static void assertRetentionEmptiesTheBucket(Api api, String id) {
    assertThat(snapshots(api.post("/v1/storage/gc", "")).get("expired_count").asInt()).isZero();
    JsonNode collected = snapshots(api.post("/v1/storage/gc?older_than=0s", ""));
    assertThat(collected.get("expired_count").asInt()).isEqualTo(3);
    api.get("/v1/evidence/" + id + "/diff").expect(410);
    api.post("/v1/runs/" + id + "/fork", "").expect(410);

    api.get("/v1/evidence/" + id + "/bundle").expect(200);
    api.post("/v1/evidence/gc", "").expect(200);
    api.get("/v1/evidence/" + id + "/bundle").expect(410);
    api.get("/v1/evidence/" + id + "/patch").expect(410);
  }

  private static JsonNode snapshots(Api.Answer usage) {
    return usage
        .expect(200)
        .json()
        .get("items")
        .valueStream()
        .filter(kind -> kind.get("kind").asString().equals("snapshots"))
        .findFirst()
        .orElseThrow();
  }

  private static Map<String, String> environment(Postgres postgres) {
    Map<String, String> settings = Site.SERVER.settings("gateway");
    settings.put("database", postgres.url());
    settings.put("database-user", Postgres.USER);
    settings.put("database-password", postgres.password());
    Map<String, String> environment = new HashMap<>(Node.named("two"));
    environment.putAll(variables(settings));
    return environment;
  }

  private static Map<String, String> variables(Map<String, String> settings) {
    Map<String, String> variables = new HashMap<>();
    settings.forEach(
        (name, value) ->
            variables.put(
                "CORDON_" + name.replaceAll("[.-]", "_").toUpperCase(Locale.ROOT), value));
    return variables;
  }

  private Path homeOfANode(Server server) throws IOException {
    Path home = Files.createDirectory(folder.resolve("two"));
    for (String file : List.of("snapshot-key", "node-secret")) {
      Files.copy(server.home().resolve(file), home.resolve(file));
    }
    SecretStore.ofNode(home).put("TOKEN", "the-second-value");
    return home;
  }

  private Daemon start(String main, Path home, Server server) throws IOException {
    Map<String, String> settings = Site.SERVER.settings("two");
    settings.put("home", home.toString());
    settings.put("node", "two");
    settings.put("kafka", server.kafka().brokers());
    settings.put("schema-registry", server.kafka().registry());
    settings.put("kafka-config", String.valueOf(server.kafka().configIn(folder)));
    List<String> command =
        Checkout.java("-cp", Checkout.SERVER_JAR.toString(), "dev.cordon." + main);
    return new Daemon("two-" + main, command, variables(settings), () -> true);
  }

  private static Path copiesOf(Path home, String run) {
    return home.resolve("snapshots/v1/runs").resolve(run);
  }

  /** A run whose checkout is a clone from a server that has stopped since. */
  private static String pausedWithAClone(Api api, Repo repo) throws IOException {
    try (GitServer git = new GitServer(repo)) {
      String url = "http://git.test/.git";
      Object rule = Map.of("host", "git.test", "connect_to", URI.create(git.url()).getAuthority());
      Object policy =
          Tasks.policy(
              "workspace", Map.of("mode", "persistent"), "network", Map.of("allow", List.of(rule)));
      String id = api.submit(Tasks.of("agent", "external", "policy", policy));
      output(api, id, "git clone -q " + url + " ~/shop");
      act(
          api,
          id,
          "clone",
          Map.of("repo", url, "commit", repo.git("rev-parse", "HEAD"), "folder", "~/shop"));
      act(api, id, "pause", "");
      return id;
    }
  }
}
