package dev.cordon.system.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.identity.Right;
import dev.cordon.platform.identity.RouteTable;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedServer.class)
class IdentityIT {
  /** Who has each right, apart from an admin. {@code stranger} is another run's agent. */
  private static final Map<Right, String> HOLDERS =
      Map.of(
          Right.signed_in, "owner submitter reviewer auditor agent stranger",
          Right.read, "owner submitter reviewer auditor agent",
          Right.audit, "auditor",
          Right.submit, "owner submitter",
          Right.drive, "owner agent",
          Right.own, "owner",
          Right.inspect, "owner reviewer agent",
          Right.review, "reviewer",
          Right.validate, "owner reviewer",
          Right.admin, "");

  /**
   * These would change the server for other tests. Each has its own, in which an admin calls it.
   */
  private static final List<String> DISRUPTIVE =
      List.of(
          "POST /v1/audit/rebuild",
          "POST /v1/evidence/keys",
          "POST /v1/evidence/gc",
          "POST /v1/storage/gc",
          "POST /v1/branches/gc");

  private final Server server;
  private final Api admin;
  @TempDir Path folder;

  IdentityIT(Server server) {
    this.server = server;
    this.admin = server.api();
  }

  @Test
  void everyRouteIsTriedWithEveryRoleAndWithNone() {
    Api owner = holder(Map.of("name", "olga", "roles", "submitter"));
    String run = closedRun(owner);
    Map<String, Api> callers =
        Map.of(
            "owner", owner,
            "submitter", holder(Map.of("name", "sue", "roles", "submitter")),
            "reviewer", holder(Map.of("name", "rex", "roles", "reviewer")),
            "auditor", holder(Map.of("name", "aud", "roles", "auditor")),
            "agent", holder(Map.of("run", run)),
            "stranger", holder(Map.of("run", closedRun(owner))));

    List<String> wrong = new ArrayList<>();
    for (RouteTable.Route route : RouteTable.all()) {
      if (route.right() == Right.open) {
        continue;
      }
      String method = route.method().replace("ANY", "POST");
      String path =
          route
              .path()
              .replace("{run}", run)
              .replace("?run", "?run=" + run)
              .replace("{approval}", run + ".change.1")
              .replaceAll("\\{[^}]*}", "1");
      // A page sends a visitor with no token to sign in.
      if (!List.of(401, 303).contains(admin.withToken("").send(method, path, "").status())) {
        wrong.add(route + " is open to anyone");
      }
      if (!DISRUPTIVE.contains(method + " " + path)) {
        int status = admin.send(method, path, "").status();
        if (List.of(401, 403, 500).contains(status)) {
          wrong.add(route + " gave admin " + status);
        }
      }
      callers.forEach(
          (name, api) -> {
            boolean holds =
                List.of(HOLDERS.get(route.right()).split(" ", -1)).contains(name)
                    && (!name.equals("agent")
                        || path.contains(run)
                        || route.right() == Right.signed_in);
            Api.Answer answer = api.send(method, path, "");
            if (holds == (answer.status() == 403)
                || answer.status() == 401
                || answer.status() == 500) {
              wrong.add(route + " gave " + name + " " + answer.status());
            }
          });
    }

    assertThat(wrong).isEmpty();
  }

  @Test
  void aSubmitterGivesAnAgentOneRunAndNothingMore() {
    Api sam = holder(Map.of("name", "sam", "roles", "submitter"));
    String run = sam.submit(Map.of("agent", "external", "policy", "strict"));
    Api agent =
        admin.withToken(
            sam.post("/v1/tokens", Map.of("run", run)).expect(201).json().get("token").asString());

    agent.begin(run, "held", "date");
    JsonNode question = agent.pending(run);

    assertThat(agent.decide(question, "approve", "").problem(403)).contains("a reviewer");
    assertThat(sam.post("/v1/tokens", Map.of("name", "sam2", "roles", "reviewer")).problem(403))
        .contains("only an admin");
    assertThat(sam.post("/v1/tokens", Map.of("run", closedRun(admin))).problem(403))
        .contains("own run");
    assertThat(
            sam.post("/v1/runs", Map.of("repo", folder.toString(), "commands", "true"))
                .problem(403))
        .contains("path on the node");
    assertThat(sam.post("/v1/runs", Tasks.of("commands", "true")).problem(403)).contains("inline");
    assertThat(sam.get("/v1/tokens").json().get("items").findValuesAsString("name"))
        .containsExactly("sam", "agent." + run);
    assertThat(admin.events(run))
        .filteredOn(event -> event.get("type").asString().equals("CommandRequested"))
        .map(event -> event.get("by").asString())
        .containsExactly("agent." + run);
    agent.cancel(run);
  }

  @Test
  void aLoginLastsUntilItsPrincipalIsRevoked() throws IOException {
    Cli root = Cli.of(server, folder.resolve("root"));
    Cli lee = new Cli(Map.of("CORDON_HOME", folder.resolve("lee").toString()));
    String token =
        root.ok("token", "create", "lee", "--role", "reviewer,submitter", "--group", "web");
    assertThat(lee.given("cordon_wrong", "login", server.url()).exits(2).err())
        .contains("not known");

    lee.given(token, "login", server.url()).exits(0);
    String agent =
        lee.ok("token", "create", "--run", closedRun(admin.withToken(token.strip()))).strip();

    assertThat(lee.ok("whoami")).contains("lee", "submitter,reviewer", "web");
    assertThat(Files.getPosixFilePermissions(folder.resolve("lee/login.json")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(root.ok("token", "ls")).contains("lee").doesNotContain(token.strip());
    root.ok("token", "revoke", "lee");
    assertThat(lee.run("ls").exits(2).err()).contains("revoked");
    assertThat(admin.withToken(agent).get("/v1/whoami").problem(401)).contains("revoked");
    assertThat(lee.ok("logout")).contains("Logged out");
  }

  @Test
  void aRevocationEndsAStreamThatIsOpen() throws Exception {
    String run = admin.submit(Tasks.of("agent", "external"));
    JsonNode token = admin.post("/v1/tokens", Map.of("name", "eve", "roles", "auditor")).json();
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(server.url() + "/v1/runs/" + run + "/stream"))
            .header("Authorization", "Bearer " + token.get("token").asString())
            .build();
    InputStream stream =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build()
            .send(request, HttpResponse.BodyHandlers.ofInputStream())
            .body();
    assertThat(stream.read()).isEqualTo('{');

    admin.send("DELETE", "/v1/tokens/" + token.get("id").asString(), "").expect(200);

    CompletableFuture<Boolean> broken =
        CompletableFuture.supplyAsync(() -> breaks(stream), work -> new Thread(work).start());
    Wait.until(
        "the stream ends",
        () -> {
          admin.exec(run, "echo more");
          return broken.isDone();
        });
    assertThat(broken).isCompletedWithValue(true);
    admin.cancel(run);
  }

  private static boolean breaks(InputStream stream) {
    try (stream) {
      stream.transferTo(OutputStream.nullOutputStream());
      return false;
    } catch (IOException e) {
      return true;
    }
  }

  @Test
  void anyoneEndsAllTheirOwnTokensAndNobodyElses() {
    Api first = holder(Map.of("name", "una", "roles", "auditor"));
    Api second = holder(Map.of("name", "una", "roles", "auditor"));
    Api other = holder(Map.of("name", "otto", "roles", "auditor"));

    assertThat(other.send("DELETE", "/v1/tokens?name=una", "").json().get("items")).isEmpty();
    assertThat(first.send("DELETE", "/v1/tokens?name=una", "").json().get("items")).hasSize(2);
    assertThat(second.get("/v1/whoami").problem(401)).contains("revoked");
  }

  @Test
  void aTokenExpires() {
    Api brief = holder(Map.of("name", "brief", "roles", "auditor", "expires_in", "1s"));

    assertThat(
            Wait.until("it expires", () -> brief.get("/v1/whoami"), it -> it.status() != 200)
                .problem(401))
        .contains("expired");
  }

  private Api holder(Map<String, String> order) {
    return admin.withToken(
        admin.post("/v1/tokens", order).expect(201).json().get("token").asString());
  }

  private static String closedRun(Api submitter) {
    String run = submitter.submit(Map.of("agent", "external", "policy", "strict"));
    submitter.cancel(run);
    submitter.awaitClosed(run, "cancelled");
    return run;
  }
}
