package dev.cordon.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What every route has in common: the token, limits, errors and pages. */
@ExtendWith(SharedServer.class)
class HttpDoorIT {
  private final Server server;
  private final Api api;

  HttpDoorIT(Server server) {
    this.server = server;
    this.api = server.api();
  }

  @ParameterizedTest
  @CsvSource({
    "GET, /v1/runs",
    "POST, /v1/runs",
    "GET, /v1/runs/x/stream",
    "POST, /v1/runs/x/commands",
    "PUT, /v1/runs/x/files?path=a",
    "GET, /v1/approvals",
    "POST, /v1/approvals/x.y/decision",
    "GET, /v1/evidence/x/bundle",
    "PUT, /v1/policies/x",
    "GET, /node/v1/runs/x/files?path=a"
  })
  void noRouteOpensWithoutItsToken(String method, String path) {
    assertThat(api.withToken("").send(method, path, "").problem(401))
        .contains(path.startsWith("/node/") ? "only the gateway" : "Bearer");
    api.withToken("wrong").send(method, path, "").problem(401);
  }

  @Test
  void theAdminsTokenAndTheNodeSecretOpenDifferentDoors() throws IOException {
    String secret = Files.readString(server.home().resolve("node-secret")).strip();

    assertThat(api.get("/node/v1/runs/x/files?path=a").problem(401)).contains("gateway");
    api.withToken(secret).get("/v1/runs").problem(401);
  }

  @Test
  void theHomeIsItsOwnersAlone() throws IOException {
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(server.home())))
        .isEqualTo("rwx------");
  }

  @Test
  void badInputIsNamed() {
    assertThat(api.post("/v1/runs", "commands: [a]\nchekcs: [b]").problem(400))
        .contains(":2", "chekcs", "checks");
    assertThat(api.post("/v1/runs", "{").problem(400)).contains("request:1");
    assertThat(api.get("/v1/runs?state=asleep").problem(400)).contains("asleep", "in_review");
    assertThat(api.get("/v1/runs?limit=0").problem(400)).contains("limit");
    assertThat(api.get("/v1/runs/nothing").problem(404)).contains("nothing");
    api.get("/v1/nothing").problem(404);
    api.send("DELETE", "/v1/runs", "").problem(405);
    api.post("/v1/runs", "#".repeat(1024 * 1024 + 1)).problem(413);
  }

  @Test
  void pagesHoldEachRunOnceNewestFirst() {
    List<String> ids = List.of("page-1", "page-2", "page-3");
    ids.forEach(id -> api.submit(Tasks.of("id", id, "policy", "nobodys", "commands", "true")));

    JsonNode first = api.get("/v1/runs?limit=2").json();
    JsonNode second = api.get("/v1/runs?limit=1&after=" + first.get("next").asString()).json();

    assertThat(first.get("items").values())
        .map(run -> run.get("id").asString())
        .containsExactly("page-3", "page-2");
    assertThat(second.at("/items/0/id").asString()).isEqualTo("page-1");
  }

  @Test
  void aRunKeepsThePolicyThatItPinned() {
    api.send("PUT", "/v1/policies/moving", "commands: {auto_allow: [ls]}").expect(200);
    String id = api.submit(Tasks.of("policy", "moving", "agent", "external"));
    String pinned = api.await(id, "running").at("/policy/digest").asString();

    api.send("PUT", "/v1/policies/moving", "commands: {deny: [ls]}").expect(200);

    assertThat(api.get("/v1/policies/moving").json().get("digest").asString()).isNotEqualTo(pinned);
    assertThat(api.exec(id, "ls").get("state").asString()).isEqualTo("exited");
    api.cancel(id);
  }
}
