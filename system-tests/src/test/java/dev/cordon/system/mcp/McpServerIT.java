package dev.cordon.system.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Visitor;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The gateway's MCP server, as the official TypeScript client finds it. */
@ExtendWith(SharedServer.class)
class McpServerIT {
  private static final String POLICY = "over-mcp";
  private static final String PIXEL =
      "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

  private Server server;
  private Api api;
  private Repo repo;

  @BeforeEach
  void setUp(Server shared, @TempDir Path folder) throws IOException {
    server = shared;
    api = shared.api();
    repo = Visitor.site(folder.resolve("the repo & more"));
    assertThat(api.send("PUT", "/v1/policies/" + POLICY, Visitor.policy()).status()).isIn(200, 201);
  }

  @Test
  void aWholeRunOverHttp() throws IOException {
    try (McpClient client = McpClient.overHttp(server)) {
      wholeRun(
          client,
          client.start(
              "repo",
              repo.toString(),
              "policy",
              POLICY,
              "checks",
              List.of("grep bye greeting.txt")));
    }
  }

  @Test
  void aWholeRunOverStdioWithItsRepositoryAndPolicyFixed() throws IOException {
    try (McpClient client =
        McpClient.overStdio(server, "--repo", repo.toString(), "--policy", POLICY)) {
      assertThat(client.failure("start_run", "policy", "default")).contains("'policy' is fixed");
      assertThat(client.failure("start_run", "repo", repo + "/x")).contains("'repo' is fixed");
      wholeRun(client, client.start("checks", List.of("grep bye greeting.txt")));
    }
  }

  private void wholeRun(McpClient client, String run) throws IOException {
    assertThat(client.text("read_file", "path", "greeting.txt")).isEqualTo("hello\n");
    JsonNode failing = client.data("run_command", "command", "grep bye greeting.txt");
    assertThat(failing.get("exit_code").asInt()).isEqualTo(1);
    assertThat(client.failure("run_command", "command", "whoami"))
        .contains("\"denied\"", "matches the deny rule");

    JsonNode held = client.data("run_command", "command", "date", "id", "held", "wait", false);
    assertThat(held.get("state").asString()).isEqualTo("pending");
    api.pending(run);
    assertThat(client.text("get_command", "command_id", "held")).contains("A person must approve");
    api.approveNext(run);
    assertThat(client.text("get_command", "command_id", "held", "wait", true))
        .contains("\"exit_code\":0");

    client.data("edit_file", "path", "greeting.txt", "old_text", "hello", "new_text", "goodbye");
    client.data("run_command", "command", "git commit -qam goodbye");
    client.data("write_file", "path", "new/a b&ü.txt", "content", "größer 🙂\n");
    assertThat(client.text("get_diff")).contains("-hello\n+goodbye\n", "+größer 🙂\n");

    client.data("run_command", "command", Visitor.SERVE, "id", "site", "background", true);
    assertThat(client.data("wait_for_port", "port", Visitor.PORT).get("open").asBoolean()).isTrue();
    assertThat(client.text("list_processes")).contains("serve.pl");
    JsonNode preview = client.data("open_preview", "port", Visitor.PORT);
    Visitor visitor =
        new Visitor(URI.create(preview.get("url").asString()), preview.get("id").asString());
    assertThat(visitor.await("/files/greeting.txt")).endsWith("goodbye\n");
    client.data("close_preview", "preview_id", visitor.id());
    assertThat(client.text("list_previews")).contains("\"closed\"");
    client.text("stop_command", "command_id", "site");
    assertThat(client.failure("get_command", "command_id", "site", "wait", true))
        .contains("\"killed\"");

    JsonNode finished = client.data("finish_run");
    assertThat(finished.get("state").asString()).isEqualTo("in_review");
    assertThat(finished.at("/checks/0/passed").asBoolean()).isTrue();
    api.decide(api.pending(run), "request_changes", "Drop the new file.").expect(200);
    JsonNode again = client.data("get_run", "wait", true);
    assertThat(again.get("feedback").asString()).isEqualTo("Drop the new file.");
    assertThat(again.get("ready").asBoolean()).isTrue();
    client.data("run_command", "command", "rm -r new");
    client.data("finish_run");
    byte[] patch = client.text("get_diff").getBytes(UTF_8);

    api.approveNext(run);
    assertThat(repo.treeAfter(patch))
        .isEqualTo(api.awaitClosed(run, "delivered").get("tree").asString());
    assertThat(api.eventTypes(run)).contains("FileWritten", "ActionDecided", "PreviewOpened");
  }

  @Test
  void evenAnAdminsTokenApprovesNothing() throws IOException {
    try (McpClient client = McpClient.overHttp(server)) {
      assertThat(client.tools().valueStream().map(tool -> tool.get("name").asString()))
          .isNotEmpty()
          .noneMatch(name -> name.matches(".*(approv|decide|policy|token).*"));
      assertThat(client.failure("start_run", "policy", Tasks.policy())).contains("policy");
      assertThat(client.failure("start_run", "policy", "commands: {default: auto_allow}\n"))
          .contains("name of a stored policy");
      assertThat(client.failure("start_run", "agent", "claude")).contains("agent");

      String run = client.start("policy", POLICY);
      client.data("run_command", "command", "date", "id", "held", "wait", false);
      JsonNode approval = api.pending(run);
      String route = "../approvals/" + approval.get("id").asString() + "/decision?";
      assertThat(client.failure("run_command", "run", route, "command", "true"))
          .contains("'run' cannot be");
      assertThat(client.failure("get_command", "command_id", "..")).contains("cannot be");
      assertThat(api.pending(run)).isEqualTo(approval);
      assertThat(client.data("cancel_run").get("state").asString()).isEqualTo("cancelled");
      assertThat(client.failure("run_command", "command", "true")).contains("ended as cancelled");
    }
  }

  @Test
  void filesAndOutputComeInPagesAndNoEditIsLost() throws IOException {
    try (McpClient client = McpClient.overHttp(server)) {
      client.start("policy", POLICY);
      assertThat(client.text("get_diff")).isEqualTo("[empty]");
      client.data("run_command", "command", "seq -f 'echo <%g>' 8 > a; chmod +x a; seq 30000 > b");
      client.together(
          IntStream.rangeClosed(1, 8)
              .mapToObj(
                  n ->
                      client.request(
                          "edit_file", "path", "a", "old_text", "<" + n + ">", "new_text", "x" + n))
              .toList());
      assertThat(client.data("run_command", "command", "./a | xargs").get("stdout").asString())
          .isEqualTo("x1 x2 x3 x4 x5 x6 x7 x8\n");
      assertThat(client.text("read_file", "path", "b", "offset", 20, "limit", 2))
          .isEqualTo("20\n21\n[there is more; pass offset 22]");
      assertThat(client.text("get_diff", "limit", 20)).contains("+echo x8\n", "there is more");

      assertThat(
              client.data("run_command", "command", "cat b", "id", "long").get("stdout").asString())
          .startsWith("1\n")
          .contains("characters left out")
          .endsWith("30000\n");
      assertThat(client.text("read_output", "command_id", "long", "offset", 15000))
          .startsWith("15000\n");
      client.data("run_command", "command", "rev", "id", "fed", "stream_input", true);
      client.text("send_input", "command_id", "fed", "text", "abc\n", "close", true);
      assertThat(client.text("get_command", "command_id", "fed", "wait", true)).contains("cba");

      client.data("write_file", "path", "dot", "content", PIXEL, "encoding", "base64");
      assertThat(client.call(false, "read_file", "path", "dot").at("/content/0/data").asString())
          .isEqualTo(PIXEL);
      assertThat(client.failure("read_file", "path", "/usr/bin/bash")).contains("not UTF-8 text");
      assertThat(client.failure("read_file", "path", "none")).startsWith("not_found");
      assertThat(client.failure("write_file", "path", "/usr/x", "content", "")).contains("/usr/x");
      assertThat(client.failure("open_preview", "port", 8)).startsWith("forbidden");
      client.data("cancel_run");
    }
  }

  @Test
  void theDiffNeedsNoMoreThanReadOnlyGitThoughTheHistoryIsRewritten() throws IOException {
    repo.commit(".env", "A=1\n");
    api.send(
        "PUT",
        "/v1/policies/reading",
        "{workspace: {hidden_paths: [.env]}, commands: {default: deny, auto_allow: [preset:read-only]}}");
    try (McpClient client = McpClient.overHttp(server)) {
      client.start("repo", repo.toString(), "policy", "reading");
      client.data("write_file", "path", "greeting.txt", "content", "changed\n");
      client.data("write_file", "path", "--it's $(new)\n", "content", "new\n");
      assertThat(client.text("get_diff")).contains("+changed\n", "+new\n").doesNotContain(".env");
      client.data("cancel_run");
    }
  }

  @Test
  void anAgentsTokenDrivesItsOwnRunInItsOwnNameAndNoOther() throws IOException {
    String own = api.submit(Tasks.of("agent", "external"));
    String other = api.submit(Tasks.of("agent", "external"));
    String token =
        api.post("/v1/tokens", Map.of("run", own)).expect(201).json().get("token").asString();
    try (McpClient client = McpClient.overHttp(server, token)) {
      assertThat(client.failure("start_run")).startsWith("forbidden");
      assertThat(client.failure("get_run", "run", other, "wait", true)).startsWith("forbidden");
      assertThat(client.failure("run_command", "run", other, "command", "true"))
          .startsWith("forbidden");
      client.data("write_file", "run", own, "path", "a", "content", "b");
    }
    assertThat(api.events(own))
        .filteredOn(event -> event.get("type").asString().equals("FileWritten"))
        .extracting(event -> event.get("by").asString())
        .containsExactly("agent." + own);
    List.of(own, other).forEach(api::cancel);
  }

  @Test
  void stdioAnswersBadLinesAndGoesOn(@TempDir Path home) throws IOException {
    String ping = "{\"jsonrpc\": \"2.0\", \"id\": \"é\", \"method\": \"ping\"}";
    String notice = "{\"jsonrpc\": \"2.0\", \"method\": \"notifications/initialized\"}";
    assertThat(
            Cli.of(server, home)
                .given("{broken\n\n[]\n" + notice + "\r\n" + ping, "mcp")
                .exits(0)
                .out()
                .lines()
                .map(Json.MAPPER::readTree))
        .extracting(answer -> answer.get("id") + " " + answer.at("/error/code").asInt(0))
        .containsExactly("null -32700", "null -32600", "\"é\" 0");
    assertThat(Cli.of(server, home, "wrong").given(ping, "mcp").exits(0).out())
        .contains("does not accept the token");
  }

  @Test
  void theRouteTakesOnlyJsonWithATokenFromNoOtherSitesPage() throws Exception {
    api.withToken("").post("/mcp", "{}").problem(401);
    api.get("/mcp").expect(405);
    api.post("/mcp", "{}").problem(415);
    assertThat(post("/mcp", "Origin", server.url()).statusCode()).isEqualTo(200);
    assertThat(post("/mcp", "Origin", "https://other.example.com").statusCode()).isEqualTo(403);
    assertThat(post("/mcp?polcy=strict", "Origin", server.url()).body()).contains("mend 'polcy'");
  }

  private HttpResponse<String> post(String route, String... header) throws Exception {
    return HttpClient.newHttpClient()
        .send(
            HttpRequest.newBuilder(URI.create(server.url() + route))
                .headers(header)
                .header("Content-Type", "application/json")
                .header("Accept", "application/json, text/event-stream")
                .header(
                    "Authorization",
                    "Bearer " + Files.readString(server.home().resolve("token")).strip())
                .POST(
                    HttpRequest.BodyPublishers.ofByteArray(
                        Json.bytes(Map.of("jsonrpc", "2.0", "id", 1, "method", "ping"))))
                .build(),
            HttpResponse.BodyHandlers.ofString());
  }
}
