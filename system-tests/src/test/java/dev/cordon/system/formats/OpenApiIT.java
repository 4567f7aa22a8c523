package dev.cordon.system.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Contract;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Calls the operations with success, so that {@link Contract} sees each one's answer. */
@ExtendWith(SharedServer.class)
class OpenApiIT {
  /** These need more than the shared server has, or would disturb it. Their own tests call them. */
  private static final Set<String> ELSEWHERE =
      Set.of(
          "continueRun",
          "watchFiles",
          "proposeClone",
          "startBrowser",
          "driveBrowser",
          "validateChange",
          "rotateKey",
          "applyRetention",
          "rebuildTables",
          "drainNode",
          "evictNode",
          "getDeadLetter",
          "resendDeadLetter",
          "receiveWebhook");

  private static final String RUN = "/v1/runs/described";
  private static final String EVIDENCE = "/v1/evidence/described";

  private final Api api;

  OpenApiIT(Server server) {
    api = server.api();
  }

  @Test
  void theServerGivesTheDescriptionWithoutAToken() {
    assertThat(api.withToken("").get("/openapi.json").expect(200).json())
        .isEqualTo(Contract.DESCRIPTION);
  }

  @Test
  void everyOperationAnswersAsDescribed(@TempDir Path folder) throws IOException {
    Map<String, Object> policy =
        Tasks.policy(
            "workspace", Map.of("mode", "persistent", "checkpoints", true),
            "sandbox", Map.of("preview_ports", 3000),
            "artifacts", Map.of("capture", "greeting.txt"));
    ok("PUT", "/v1/policies/described", policy);
    api.submit(
        Tasks.of(
            "id", "described",
            "repo", Repo.withGreeting(folder),
            "policy", "described",
            "agent", "external",
            "source", Map.of("key", "T-1"),
            "checks", "echo 'TAP version 13'; echo 1..1; echo not ok 1 greets"));
    work();
    keep();
    review();
    administer(policy);
    Set<String> succeeded = Contract.succeeded();
    assertThat(Contract.operations())
        .filteredOn(it -> !succeeded.contains(it.route()))
        .extracting(it -> it.described().get("operationId").asString())
        .isSubsetOf(ELSEWHERE);
  }

  private void work() {
    api.exec("described", Tasks.EDIT + "; whoami");
    String edit = api.exec("described", Tasks.EDIT + " && ls").get("id").asString();
    String cat = RUN + "/commands/cat";
    ok(
        "POST",
        RUN + "/commands",
        Map.of("id", "cat", "command", "cat", "terminal", Map.of("columns", 80, "rows", 24)));
    ok("PUT", cat + "/input", "typed\n");
    ok("PUT", cat + "/terminal", Map.of("columns", 100, "rows", 30));
    ok("POST", cat + "/signal", Map.of("signal", "CONT"));
    get(RUN, "/processes", "/ports/3000", "/commands", "/commands/" + edit + "/trace");
    ok("POST", cat + "/kill", "");
    get(cat, "?wait=true");
    ok("POST", RUN + "/files/folder", Map.of("path", "made"));
    ok("PUT", RUN + "/files?path=made/a", "text");
    ok("POST", RUN + "/files/move", Map.of("path", "made/a", "to", "made/b"));
    get(RUN + "/files", "?path=made/b", "/stat?path=made/b", "/list?depth=2");
    ok("DELETE", RUN + "/files?path=made", "");
    String preview = ok("POST", RUN + "/previews", Map.of("port", 3000)).get("id").asString();
    get(RUN + "/previews", "", "/" + preview);
    ok("DELETE", RUN + "/previews/" + preview, "");
  }

  private void keep() {
    int snapshots = ok("GET", RUN + "/snapshots", "").get("items").size();
    ok("POST", RUN + "/rewind", Map.of("snapshot", snapshots));
    ok("POST", RUN + "/pause", "");
    api.cancel(ok("POST", RUN + "/fork", Map.of("prompt", "Again.")).get("id").asString());
    ok("POST", RUN + "/resume", "");
    get(EVIDENCE, "/diff?from=1");
  }

  private void review() {
    api.finish("described");
    JsonNode approval = api.pending("described");
    get("/v1", "/approvals/" + approval.get("id").asString(), "/reviews/described");
    api.decide(approval, "approve", "Fine.").expect(200);
    api.awaitClosed("described", "delivered");
    get(RUN, "/stream");
    get(EVIDENCE, "/events", "/patch", "/rounds/1/patch", "/artifacts?path=greeting.txt");
    get(EVIDENCE, "/artifacts-left-out", "/traffic", "/installs", "/sbom", "/transcript");
    get(EVIDENCE, "/bundle", "/record");
    ok("PUT", EVIDENCE + "/holds/case", Map.of("reason", "A case."));
    ok("DELETE", EVIDENCE + "/holds/case", "");
  }

  private void administer(Map<String, Object> policy) {
    ok("PUT", "/v1/bindings", Map.of("submitter", "described", "policy", "described"));
    get("/v1/", "runs?limit=5", "policies", "policies/described", "bindings", "whoami", "tokens");
    ok("DELETE", "/v1/bindings?submitter=described", "");
    ok("POST", "/v1/policies/replay?run=described", Map.of("commands", Map.of("default", "deny")));
    ok("POST", "/v1/policies/suggest?run=described", policy);
    get("/v1/audit/", "search?path=greeting.txt", "agents");
    get("/v1/evidence", "", "/index", "/key", "/keys", "/gc");
    get("/v1/", "nodes", "storage", "branches", "dead-letters", "forges");
    get("/", "healthz", "metrics", "openapi.json");
    Wait.until("the server is ready", () -> api.get("/readyz").status() == 200);
    for (String path :
        List.of("storage/gc", "branches/gc", "nodes/local/resume", "sign-in-links")) {
      ok("POST", "/v1/" + path, "");
    }
    Map<String, Object> order = Map.of("name", "described", "roles", List.of("auditor"));
    ok("DELETE", "/v1/tokens/" + ok("POST", "/v1/tokens", order).get("id").asString(), "");
    ok("POST", "/v1/tokens", order);
    ok("DELETE", "/v1/tokens?name=described", "");
  }

  private void get(String start, String... endings) {
    for (String ending : endings) {
      api.get(start + ending).expect(200);
    }
  }

  private JsonNode ok(String method, String path, Object body) {
    Api.Answer answer = api.send(method, path, body);
    assertThat(answer.status()).as("%s %s: %s", method, path, answer.text()).isBetween(200, 299);
    return answer.json();
  }
}
