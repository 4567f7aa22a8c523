package dev.cordon.system.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.agent.AgentNode;
import dev.cordon.system.agent.RealCli;
import dev.cordon.system.agent.ScriptedModel;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.GitServer;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The real CLIs in their templates, driven through the Novita SDK against the scripted model. */
@ExtendWith(SharedServer.class)
class CodexFlowIT {
  private final Server server;
  private final Api api;

  @TempDir Path folder;

  CodexFlowIT(Server server) {
    this.server = server;
    this.api = server.api();
  }

  @Test
  void codexWorksOnACloneAcrossAPauseAndTheEvidenceHoldsNoKey() throws IOException {
    Repo repo = Repo.withGreeting(folder.resolve("repo"));
    String canary = UUID.randomUUID().toString();
    try (AgentNode node = new AgentNode(server);
        GitServer git = new GitServer(repo)) {
      ScriptedModel.Script script =
          node.model()
              .script(
                  RealCli.codex.shell(Tasks.EDIT + "; cat ~/.codex/auth.json; echo $DEPLOY_TOKEN"),
                  new ScriptedModel.Say("Edited."),
                  RealCli.codex.shell("whoami"),
                  RealCli.codex.shell("echo again >> greeting.txt"),
                  new ScriptedModel.Say("Edited again."));
      Map<String, Object> policy =
          Tasks.policy(
              "workspace", Map.of("mode", "persistent"),
              "network",
                  Map.of(
                      "allow",
                      List.of(
                          host("git.test", git.url()), host("model.test", node.model().url()))));
      String run =
          Sdk.novita
              .run(
                  server,
                  "codex.mjs",
                  Map.of(
                      "API_KEY",
                      SandboxesIT.keyFor(server, "codex-flow", policy),
                      "MODEL_KEY",
                      ScriptedModel.KEY,
                      "PROMPT",
                      script.prompt(),
                      "CANARY",
                      canary))
              .get("run")
              .asString();

      assertThat(script.lastRequest()).contains("Edited.", "Once more.");
      JsonNode reviewed = api.await(run, "in_review");
      assertThat(reviewed.get("base_commit").asString()).isEqualTo(repo.git("rev-parse", "HEAD"));
      assertThat(api.get("/v1/evidence/" + run + "/patch").text())
          .contains("-hello\n+goodbye\n+again\n");
      api.approveNext(run);
      api.awaitClosed(run, "delivered");

      Cli cli = Cli.of(server, folder.resolve("cli"));
      Path bundle = folder.resolve("bundle.tar.gz");
      cli.ok("evidence", "export", run, "-o", bundle.toString());
      Path key = Files.writeString(folder.resolve("key.pem"), cli.ok("evidence", "keys"));
      cli.ok("evidence", "verify", bundle.toString(), "--key", key.toString());

      List<Path> searched = new ArrayList<>(List.of(bundle));
      Stream.of("kafka", "tables", "blobs", "logs", "snapshots")
          .map(server.home()::resolve)
          .forEach(searched::add);
      assertThat(searched.stream().filter(place -> holds(place, "Edited again.")))
          .as("the search can read the bundle, the topics, the tables and the blobs")
          .containsAll(searched.subList(0, 4));
      assertThat(searched)
          .noneMatch(
              place -> holds(place, ScriptedModel.KEY, "token-" + canary, "plain-" + canary));
    }
  }

  @Test
  void claudeIsOnThePathAndReachesItsModel() throws IOException {
    try (AgentNode node = new AgentNode(server)) {
      ScriptedModel.Script script = node.model().script(new ScriptedModel.Say("Nothing to do."));
      Map<String, Object> policy =
          Tasks.policy("network", Map.of("allow", List.of(host("model.test", node.model().url()))));
      JsonNode printed =
          Sdk.e2b.run(
              server,
              "claude.mjs",
              Map.of(
                  "API_KEY", SandboxesIT.keyFor(server, "claude-flow", policy),
                  "MODEL_KEY", ScriptedModel.KEY,
                  "PROMPT", script.prompt()));

      assertThat(printed.get("result").asString()).isEqualTo("Nothing to do.");
    }
  }

  private static Map<String, String> host(String name, String url) {
    return Map.of("host", name, "connect_to", URI.create(url).getAuthority());
  }

  /**
   * Whether a file, or any file below a folder, holds one of the texts. Indexes hold no records.
   */
  private static boolean holds(Path place, String... texts) {
    try {
      if (Files.isDirectory(place)) {
        try (Stream<Path> entries = Files.list(place)) {
          return entries
              .filter(it -> !it.toString().endsWith("index"))
              .anyMatch(it -> holds(it, texts));
        }
      }
      byte[] bytes = Files.readAllBytes(place);
      if (bytes.length > 2 && bytes[0] == 0x1f && bytes[1] == (byte) 0x8b) {
        bytes = new GZIPInputStream(new ByteArrayInputStream(bytes)).readAllBytes();
      }
      return Stream.of(texts).anyMatch(new String(bytes, StandardCharsets.ISO_8859_1)::contains);
    } catch (NoSuchFileException | EOFException beingWritten) {
      return false; // It is another test's.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
