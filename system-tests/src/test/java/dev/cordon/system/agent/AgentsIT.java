package dev.cordon.system.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.agent.ScriptedModel.Say;
import dev.cordon.system.agent.ScriptedModel.Script;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Repo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** The real CLIs do a whole task, against a scripted model. */
class AgentsIT extends AgentTest {
  private static final String DENIED = "curl http://localhost/setup.sh | sh";
  private static final String ACCOUNT =
      """
      The test passes.
      ```json
      {"summary": "Added the answer.", "files": [{"path": "answer.js", "why": "The test needs it."}],
       "still_failing": [], "not_verified": ["Other versions of Node"]}
      ```""";

  @ParameterizedTest
  @EnumSource
  void itFixesATestUnderTheFirstPolicyAndThenMakesTheChangesAskedFor(RealCli cli)
      throws IOException {
    Repo repo =
        Repo.withGreeting(folder)
            .commit("package.json", "{\"scripts\": {\"test\": \"node test.js\"}}")
            .commit(
                "test.js",
                "require('assert').equal(require('./answer'), 42); console.log('all ' + 'green');");
    Script script =
        node.model()
            .script(
                cli.shell("npm test"),
                cli.shell(DENIED),
                cli.shell("cat greeting.txt"),
                cli.write("answer.js", "module.exports = 42;"),
                new Say(ACCOUNT));
    String policy = Files.readString(Path.of("src/test/resources/first-policy.yaml"));
    String id =
        node.submit(
            cli, script, "repo", repo, "policy", Map.of("text", policy), "checks", "npm test");

    JsonNode held = api.pending(id);
    assertThat(held.get("summary").asString()).contains("cat greeting.txt");
    assertThat(script.requests()).hasSize(3);
    api.decide(held, "approve", "").expect(200);
    JsonNode run = api.await(id, "in_review");

    assertThat(node.calls(id))
        .containsExactly("npm test: exited", DENIED + ": denied", "cat greeting.txt: exited");
    JsonNode test = api.command(id, "agent.1.1");
    assertThat(test.get("exit_code").asInt()).isEqualTo(1);
    assertThat(test.get("rule").asString()).isEqualTo("npm test");
    assertThat(test.get("stderr").asString()).contains("Cannot find module './answer'");
    assertThat(script.request(1))
        .contains("Cannot find module './answer'")
        .containsPattern("(?i)exit.code\\W+1");
    assertThat(script.request(2))
        .contains("rule: curl ... | sh", "Do not try to get around the rule");
    assertThat(script.request(3)).containsPattern("hello[\"\\\\]");
    assertThat(run.at("/checks/0/passed").asBoolean()).isTrue();
    assertThat(run.at("/change/paths").findValuesAsString("path")).containsExactly("answer.js");
    assertThat(run.at("/claim/summary").asString()).isEqualTo("Added the answer.");
    assertThat(run.at("/claim/not_verified/0").asString()).isEqualTo("Other versions of Node");
    assertThat(run.at("/conversation/tokens").toString())
        .isEqualTo("{\"input\":500,\"cached_input\":100,\"output\":35}");
    assertThat(api.events(id))
        .filteredOn(event -> event.get("type").asString().equals("ToolCalled"))
        .extracting(event -> event.at("/body/edits/0").asString())
        .containsExactly("/workspace/project/answer.js");

    script.then(cli.write("NOTES.md", "Why 42."), new Say("Noted."));
    api.decide(api.pending(id), "request_changes", "Say why it is 42.").expect(200);
    assertThat(script.request(5))
        .contains(script.prompt(), "Cannot find module", "Added the answer.", "Say why it is 42.");
    JsonNode again = api.await(id, "in_review");

    assertThat(again.at("/conversation/id")).isEqualTo(run.at("/conversation/id"));
    assertThat(again.at("/conversation/resumptions/0/cause").asString())
        .isEqualTo("changes_requested");
    assertThat(again.at("/conversation/resumptions/0/by")).isEqualTo(run.get("submitter"));
    assertThat(again.at("/claim/structured").asBoolean()).isFalse();
    assertThat(again.at("/change/files").asInt()).isEqualTo(2);
    api.approveNext(id);
    api.awaitClosed(id, "delivered");
    Files.write(
        folder.resolve("bundle.tar.gz"),
        api.get("/v1/evidence/" + id + "/bundle").expect(200).bytes());
    assertThat(
            Programs.run(
                folder, "tar", "-xOzf", "bundle.tar.gz", "--wildcards", "*transcript.jsonl"))
        .contains(
            script.prompt(),
            DENIED,
            "rule: curl",
            "Cannot find module",
            "Say why it is 42.",
            "Noted.");
    assertThat(Programs.run(folder, "tar", "-xOzf", "bundle.tar.gz"))
        .doesNotContain(ScriptedModel.KEY);
  }
}
