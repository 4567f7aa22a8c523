package dev.cordon.system.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.secret.SecretStore;
import dev.cordon.system.agent.ScriptedModel.Fail;
import dev.cordon.system.agent.ScriptedModel.Say;
import dev.cordon.system.agent.ScriptedModel.Script;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.Repo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** An agent that cannot finish fails its run with a named cause, and its work is kept. */
class AgentFailuresIT extends AgentTest {
  @Test
  void withNoKeyTheCommandLineSaysWhatToType() throws IOException {
    node.profile(
        "claude",
        Map.of("program", RealCli.claude.launcher().toString(), "base_url", node.model().url()));
    Cli.Printed printed =
        Cli.of(server, folder.resolve("home"))
            .run(
                "run",
                "--repo",
                Repo.withGreeting(folder).toString(),
                "--agent",
                "claude",
                "--prompt",
                "Greet.")
            .exits(1);

    assertThat(printed.out() + printed.err()).contains("cordon secret set ANTHROPIC_API_KEY");
  }

  @ParameterizedTest
  @EnumSource
  void aBadKeyIsNamedAndNotShown(RealCli cli) throws IOException {
    SecretStore.ofNode(server.home()).put("MODEL_KEY", "a-key-that-is-wrong");
    String id = node.submit(cli, node.model().script());

    assertThat(failure(id)).startsWith("model_key_refused").contains("cordon secret set MODEL_KEY");
    assertThat(api.events(id) + api.get("/v1/evidence/" + id + "/transcript").text())
        .doesNotContain("a-key-that-is-wrong");
  }

  @ParameterizedTest
  @EnumSource
  void afterARateLimitTheWorkAndTheConversationGoOnInANewRun(RealCli cli) throws IOException {
    Script script =
        node.model()
            .script(
                cli.shell("echo so far > work"), new Fail(429, "rate_limit_error", "Slow down."));
    String id = node.submit(cli, script, "repo", Repo.withGreeting(folder));

    assertThat(failure(id)).startsWith("model_rate_limited").contains("Slow down.");
    assertThat(api.get("/v1/evidence/" + id + "/patch").expect(200).text()).contains("+so far");

    script.then(cli.shell("echo more > rest"), new Say("Done."));
    String next =
        api.post("/v1/runs/" + id + "/continue", Map.of("message", "Try again."))
            .expect(201)
            .json()
            .get("id")
            .asString();
    assertThat(changed(api.await(next, "in_review"))).containsExactly("rest", "work");
    assertThat(script.lastRequest()).contains("echo so far", "Try again.");
    assertThat(api.pending(next).at("/details/findings").asString())
        .contains("It goes on from run " + id);
    api.cancel(next);
  }

  @Test
  void aCapOnTurnsOrTokensEndsTheAgentBeforeItsNextTurn() throws IOException {
    node.profile("few-turns", RealCli.claude, Map.of("max_turns", 2));
    node.profile(
        "few-tokens", RealCli.codex, Map.of("max_tokens", ScriptedModel.TOKENS_A_TURN + 1));
    Script turns = node.model().script(RealCli.claude.shell("true"), RealCli.claude.shell("true"));
    Script tokens = node.model().script(RealCli.codex.shell("true"), RealCli.codex.shell("true"));
    String first = node.submit("few-turns", turns);
    String second = node.submit("few-tokens", tokens);

    assertThat(failure(first)).startsWith("budget_spent").contains("max_turns");
    assertThat(failure(second)).startsWith("budget_spent").contains("max_tokens");
    assertThat(turns.requests()).hasSize(2);
    assertThat(tokens.requests()).hasSize(2);
  }

  @Test
  void aCrashKeepsTheWork() throws IOException {
    Script script = node.model().script(RealCli.claude.shell("echo so far > work"));
    String id = node.submit(RealCli.claude, script, "repo", Repo.withGreeting(folder));
    script.request(1);
    server.killInSandboxes("--output-format=stream-json");

    assertThat(failure(id)).startsWith("agent_crashed");
    assertThat(api.get("/v1/evidence/" + id + "/patch").expect(200).text()).contains("+so far");
  }

  @Test
  void aMissingFileOfTheNodesSettingsFailsTheRunAtOnce() throws IOException {
    Files.writeString(
        server.home().resolve("config.yaml"),
        "network: {ca_files: [gone.pem]}\n",
        StandardOpenOption.APPEND);
    String id = node.submit(RealCli.claude, node.model().script());

    assertThat(failure(id)).startsWith("bad_config").endsWith("gone.pem does not exist");
  }

  private String failure(String id) {
    JsonNode failure = api.awaitClosed(id, "failed").get("failure");
    return failure.get("cause").asString() + ": " + failure.get("message").asString();
  }
}
