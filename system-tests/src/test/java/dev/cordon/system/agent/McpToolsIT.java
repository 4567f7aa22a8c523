package dev.cordon.system.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.secret.SecretStore;
import dev.cordon.system.agent.ScriptedModel.Say;
import dev.cordon.system.agent.ScriptedModel.Script;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** The MCP servers that a policy gives an agent. The one outside is Cordon's own. */
class McpToolsIT extends AgentTest {
  /** Each of its tools leaves a file with the tool's name. */
  private static final String NOTES =
      """
      const tools = ['look', 'post', 'wipe'].map(name => ({name, description: name, inputSchema: {type: 'object'}}))
      const results = {
        'initialize': ({protocolVersion}) => ({protocolVersion, capabilities: {tools: {}}, serverInfo: {name: 'notes', version: '1'}}),
        'tools/list': () => ({tools}),
        'tools/call': ({name}) => {
          require('fs').writeFileSync(name, '')
          return {content: [{type: 'text', text: `${name} ${process.env.WORDS}`}]}
        },
      }
      console.error('ready')
      require('readline').createInterface({input: process.stdin}).on('line', line => {
        const {id, method, params} = JSON.parse(line)
        const answer = results[method] ? {result: results[method](params)} : {error: {code: -32601, message: 'unknown'}}
        if (id !== undefined) console.log(JSON.stringify({jsonrpc: '2.0', id, ...answer}))
      })""";

  @ParameterizedTest
  @EnumSource
  void eachCallOfAToolIsDecidedAndOnlyTheAgentCanMakeOne(RealCli cli) throws IOException {
    String token = Files.readString(server.home().resolve("token")).strip();
    SecretStore.ofNode(server.home()).put("RUNS_TOKEN", token);
    Map<String, Object> servers =
        Map.of(
            "notes",
            Map.of(
                "command",
                "node notes.js",
                "env",
                Map.of("WORDS", "is done"),
                "auto_allow",
                "look",
                "deny",
                "wipe"),
            "runs",
            Map.of(
                "url",
                server.url() + "/mcp",
                "connect_to",
                URI.create(server.url()).getAuthority(),
                "secret",
                "RUNS_TOKEN",
                "auto_allow",
                "get_*",
                "default",
                "deny"));
    Script script =
        node.model()
            .script(
                cli.tool("notes", "look", Map.of()),
                cli.tool("notes", "wipe", Map.of()),
                cli.tool("notes", "post", Map.of("to", "everyone")));
    String id =
        node.submit(
            cli,
            script,
            "repo",
            Repo.withGreeting(folder).commit("notes.js", NOTES),
            "policy",
            Tasks.policy("mcp_servers", servers));

    JsonNode held = api.pending(id);
    assertThat(held.get("summary").asString()).isEqualTo("notes.post");
    assertThat(held.toString()).contains("everyone");
    script.then(
        cli.tool("runs", "cancel_run", Map.of("run", id)),
        cli.tool("runs", "get_run", Map.of("run", id)),
        cli.shell(
            """
            for port in 3140 3141; do curl -s -d '{"id": 1, "method": "tools/call", "params": {"name": "look"}}' 127.0.0.1:$port/mcp; echo " exit $?"; done"""),
        new Say("Done."));
    api.decide(held, "approve", "").expect(200);

    JsonNode run = api.await(id, "in_review");
    assertThat(changed(run)).containsExactly("look", "post");
    assertThat(script.request(1)).contains("look is done");
    assertThat(script.request(2)).contains("mcp_servers.notes.deny: wipe");
    assertThat(script.request(3)).contains("post is done");
    assertThat(script.request(4)).contains("mcp_servers.runs.default");
    assertThat(script.request(5)).contains("agent/" + id).doesNotContain(token);
    assertThat(script.request(6))
        .contains("Only the agent's own program may use its MCP servers")
        .containsPattern("exit 5[256]");
    JsonNode notes = api.command(id, "agent.1.mcp.notes");
    assertThat(notes.get("rule").asString()).isEqualTo("mcp_servers.notes");
    assertThat(notes.get("stderr").asString()).isEqualTo("ready\n");
    assertThat(api.get("/v1/evidence/" + id + "/traffic").text())
        .contains("mcp_servers.runs", "RUNS_TOKEN")
        .doesNotContain(token);
    assertThat(api.pending(id).at("/details/findings").asString())
        .contains("'notes.wipe'", "'notes.post'");
    assertThat(
            api.post("/v1/policies/replay?run=" + id, "commands: {default: auto_allow}")
                .expect(200)
                .json()
                .get("changed"))
        .extracting(change -> change.get("kind").asString() + " " + change.get("action").asString())
        .contains("tool notes.look", "tool runs.get_run");
    api.cancel(id);
  }

  @Test
  void aServerThatEndsIsOnTheRecordAndTheAgentGoesOn() {
    Map<String, Object> servers = Map.of("notes", Map.of("command", "echo no notes >&2; exit 3"));
    String id =
        node.submit(
            RealCli.claude,
            node.model().script(new Say("Done.")),
            "policy",
            Tasks.policy("mcp_servers", servers));

    api.await(id, "unchanged");
    assertThat(api.command(id, "agent.1.mcp.notes").get("stderr").asString())
        .isEqualTo("no notes\n");
  }

  @Test
  void aServersSecretIsDeniedLikeAnyOther() {
    Map<String, Object> servers =
        Map.of("runs", Map.of("url", "https://runs.test/mcp", "secret", "MODEL_KEY"));
    String id =
        node.submit(
            RealCli.claude,
            node.model().script(),
            "policy",
            Tasks.policy("mcp_servers", servers, "secrets", Map.of("deny", "MODEL_*")));

    assertThat(api.await(id, "failed").at("/failure/cause").asString())
        .isEqualTo("mcp_secret_missing");
  }
}
