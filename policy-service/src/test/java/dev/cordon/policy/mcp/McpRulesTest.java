package dev.cordon.policy.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.document.InputError;
import dev.cordon.policy.file.Policy;
import dev.cordon.policy.file.PolicyReader;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.McpCall;
import dev.cordon.schemas.avro.McpEndpoint;
import dev.cordon.schemas.avro.McpProgram;
import dev.cordon.schemas.avro.McpServer;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class McpRulesTest {
  private static final Policy POLICY =
      PolicyReader.read(
          "policy.yaml",
          """
          mcp_servers:
            tracker:
              url: https://tracker.example.com/mcp
              secret: TRACKER_TOKEN
              header: X-Api-Key
              connect_to: "gateway.example.com:8443"
              private: true
              auto_allow: ["get_*", search]
              require_approval: get_export
              deny: ["*_secret", "delete_*"]
            docs:
              command: "node tools/docs.js --title 'a: b'"
              env: {EMPTY: "", DEBUG: no}
              default: deny
              auto_allow: lookup
          """);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tracker | search         | allow | mcp_servers.tracker.auto_allow: search
          tracker | get_issue      | allow | mcp_servers.tracker.auto_allow: get_*
          tracker | get_export     | ask   | mcp_servers.tracker.require_approval: get_export
          tracker | get_EXPORT     | ask   | mcp_servers.tracker.require_approval: get_export
          tracker | get_secret     | deny  | mcp_servers.tracker.deny: *_secret
          tracker | Delete_Issue   | deny  | mcp_servers.tracker.deny: delete_*
          tracker | Search         | ask   | mcp_servers.tracker.default
          tracker | lookup         | ask   | mcp_servers.tracker.default
          tracker | 'get_secret '  | deny  | mcp.name
          tracker | get_ſecret     | deny  | mcp.name
          docs    | lookup         | allow | mcp_servers.docs.auto_allow: lookup
          docs    | search         | deny  | mcp_servers.docs.default
          other   | search         | deny  | mcp_servers
          """)
  void theStrictestRuleOfTheCalledServerWins(
      String server, String tool, Decision decision, String rule) {
    ActionDecided decided = POLICY.mcp().decide("action.1", new McpCall(server, tool, "{}", false));
    assertThat(decided.getDecision()).isEqualTo(decision);
    assertThat(decided.getRule()).isEqualTo(rule);
  }

  @Test
  void nobodyIsAskedToApproveArgumentsThatTheyCannotSee() {
    assertThat(POLICY.mcp().decide("a", new McpCall("tracker", "get_export", "{", true)).getRule())
        .isEqualTo("mcp.limit");
    assertThat(POLICY.mcp().decide("a", new McpCall("tracker", "search", "{", true)).getDecision())
        .isEqualTo(Decision.allow);
  }

  @Test
  void theExpandedFormReadsBackAndANodeGetsNoRule() {
    assertThat(PolicyReader.read("expanded", POLICY.expanded()).mcp()).isEqualTo(POLICY.mcp());
    assertThat(POLICY.terms().getMcpServers())
        .containsExactly(
            new McpServer(
                "docs",
                new McpProgram(
                    "node tools/docs.js --title 'a: b'", Map.of("EMPTY", "", "DEBUG", "no"))),
            new McpServer(
                "tracker",
                new McpEndpoint(
                    "https://tracker.example.com/mcp",
                    "TRACKER_TOKEN",
                    "X-Api-Key",
                    "gateway.example.com:8443",
                    true)));
    assertThat(POLICY.terms().getEgress().getReachable()).as("commands gain no network").isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a: {}                                                       | needs either 'command'
          a: {command: x, url: 'https://a.example.com'}               | needs either 'command'
          a: {command: x, secret: KEY}                                | 'secret' is for a server with a 'url'
          a: {url: 'https://a.example.com', env: {A: b}}              | 'env' is for a server with a 'command'
          a: {url: 'https://me:pw@a.example.com'}                     | with no login or query
          a: {url: 'https://a.example.com/?key=1'}                    | with no login or query
          a: {url: 'http://a.example.com', secret: KEY}               | only over TLS
          a: {url: 'https://a.example.com', header: X-Key}            | names the header for a 'secret'
          a: {url: 'https://a.example.com', secret: K, header: Host}  | names the header for a 'secret'
          a__b: {command: x}                                          | cannot name an MCP server
          a: {command: x, deny: 'write, delete'}                      | cannot match a tool
          a: {command: x, deny: mcp__a__delete}                       | cannot match a tool
          a: {command: x, denny: delete}                              | did you mean 'deny'
          """)
  void aServerThatCannotBeEnforcedAsWrittenIsRefused(String server, String advice) {
    assertThatThrownBy(() -> PolicyReader.read("policy.yaml", "mcp_servers:\n  " + server))
        .isInstanceOf(InputError.class)
        .hasMessageContaining("policy.yaml:2")
        .hasMessageContaining(advice);
  }
}
