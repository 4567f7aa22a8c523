package dev.cordon.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.secret.SecretStore;
import dev.cordon.system.agent.AgentNode;
import dev.cordon.system.agent.RealCli;
import dev.cordon.system.agent.ScriptedModel.Say;
import dev.cordon.system.agent.ScriptedModel.Script;
import dev.cordon.system.egress.Site;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Whole runs on Docker and gVisor, against the engine that {@code scripts/with-engine} starts. */
@Tag("engine")
class RuntimesEngineIT {
  private static final String IMAGE = System.getenv("CORDON_TEST_IMAGE");

  @TempDir static Path folder;
  private static Server server;
  private static Api api;

  @BeforeAll
  static void start() throws IOException {
    assertThat(IMAGE).as("run this under scripts/with-engine").isNotNull();
    server =
        new Server(
            folder.resolve("home"), Map.of("DOCKER_HOST", System.getenv("CORDON_TEST_ENGINE")));
    api = server.api();
  }

  @AfterAll
  static void stop() {
    server.stop();
  }

  @ParameterizedTest
  @ValueSource(strings = {"docker", "gvisor"})
  void aTaskGoesToDeliveryInItsImage(String runtime) throws IOException {
    Repo repo = Repo.withGreeting(folder.resolve(runtime));
    String id =
        api.submit(
            Tasks.of(
                "repo",
                repo,
                "policy",
                on(runtime),
                "image",
                IMAGE,
                "commands",
                Tasks.EDIT,
                "deliver",
                "branch"));

    api.approveNext(id);
    JsonNode run = api.awaitClosed(id, "delivered");

    assertThat(run.at("/sandbox/runtime").asString()).isEqualTo(runtime);
    assertThat(repo.git("show", "agent/" + id + ":greeting.txt")).isEqualTo("goodbye");
    assertThat(server.folderOf(id)).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"docker", "gvisor"})
  void theProxyIsTheOnlyWayOutAndBrokersASecret(String runtime) throws IOException {
    SecretStore.ofNode(server.home()).put("LOGIN", "the-real-login");
    try (Site site = Site.plain().demand("the-real-login").put("/a", "hello the-real-login")) {
      Map<String, Object> rule = site.rule("site.test");
      Map<String, Object> policy = on(runtime);
      policy.put("network", Map.of("allow", List.of(rule)));
      policy.put(
          "secrets", Map.of("broker", List.of(Map.of("name", "LOGIN", "host", "site.test"))));
      String id = api.submit(Tasks.of("policy", policy, "image", IMAGE, "agent", "external"));
      // The image has no client but Bash.
      String get =
          "exec 3<>/dev/tcp/127.0.0.1/3128; printf 'GET http://%s/a HTTP/1.0\\r\\nAuthorization: %%s\\r\\n\\r\\n' \"$LOGIN\" >&3; cat <&3";

      JsonNode allowed = api.exec(id, get.formatted("site.test"));

      assertThat(allowed.get("stdout").asString())
          .as("%s", allowed)
          .endsWith("hello [masked:LOGIN]");
      assertThat(api.exec(id, get.formatted("other.test")).get("stderr").asString())
          .contains("refuses a connection to other.test");
      String direct = "exec 3<>/dev/tcp/" + rule.get("connect_to").toString().replace(':', '/');
      assertThat(api.exec(id, direct).get("stderr").asString()).contains("Connection refused");
      assertThat(api.exec(id, "head -n 1 \"$SSL_CERT_FILE\"").get("stdout").asString())
          .contains("BEGIN CERTIFICATE");
      api.cancel(id);
      api.awaitClosed(id, "cancelled");
      assertThat(api.get("/v1/evidence/" + id + "/traffic").lines().get(0).get("command"))
          .isEqualTo(allowed.get("id"));
    }
  }

  @ParameterizedTest
  @CsvSource({"docker, claude", "docker, codex", "gvisor, claude", "gvisor, codex"})
  void anAgentsShellCallsAreDecided(String runtime, RealCli cli) throws IOException {
    try (AgentNode node = new AgentNode(server)) {
      Script script =
          node.model().script(cli.shell("whoami"), cli.shell(Tasks.EDIT), new Say("Done."));
      Repo repo = Repo.withGreeting(folder.resolve(runtime + cli));
      String id = node.submit(cli, script, "repo", repo, "policy", on(runtime), "image", IMAGE);

      assertThat(api.await(id, "in_review").at("/change/files").asInt()).isOne();
      assertThat(node.calls(id)).containsExactly("whoami: denied", Tasks.EDIT + ": exited");
      api.cancel(id);
    }
  }

  @Test
  void withoutAGateTheRunSaysSoAndUnknownWordsAsk() {
    String unknown = "$(echo ls)";
    String gated =
        api.submit(Tasks.of("policy", on("docker"), "image", IMAGE, "agent", "external"));
    String ungated =
        api.submit(Tasks.of("policy", on("gvisor"), "image", IMAGE, "agent", "external"));

    api.begin(ungated, "unknown", unknown);

    assertThat(api.exec(gated, unknown).get("decision").asString()).isEqualTo("allow");
    assertThat(api.pending(ungated).get("summary").asString()).isEqualTo(unknown);
    assertThat(api.run(ungated).get("warnings").toString()).containsOnlyOnce("exec gate");
    List.of(gated, ungated).forEach(api::cancel);
    List.of(gated, ungated).forEach(id -> api.awaitClosed(id, "cancelled"));
  }

  @Test
  void anImageThatTheEngineLacksFailsTheRunByName() {
    String id =
        api.submit(Tasks.of("policy", on("docker"), "image", "absent:1", "commands", "true"));
    Object service = Map.of("name", "db", "image", "absent:2", "port", 5432);
    String other =
        api.submit(
            Tasks.of(
                "policy", on("docker"), "image", IMAGE, "services", service, "commands", "true"));

    assertThat(api.awaitClosed(id, "failed").at("/failure/message").asString())
        .contains("absent:1");
    assertThat(api.awaitClosed(other, "failed").at("/failure/message").asString())
        .contains("absent:2");
  }

  @Test
  void aRunThatAsksForWhatItsRuntimeCannotGiveIsRefused() {
    Object policy =
        Tasks.policy("sandbox", Map.of("runtime", "gvisor", "image", IMAGE, "record_reads", true));

    String id = api.submit(Tasks.of("policy", policy, "commands", "true"));

    assertThat(api.awaitClosed(id, "failed").at("/failure/message").asString())
        .contains("record_reads");
  }

  private static Map<String, Object> on(String runtime) {
    return Tasks.policy("sandbox", Map.of("runtime", runtime));
  }
}
