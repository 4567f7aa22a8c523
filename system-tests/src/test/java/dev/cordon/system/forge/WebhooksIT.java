package dev.cordon.system.forge;

import static dev.cordon.system.forge.MockForge.DEVELOPER;
import static dev.cordon.system.forge.MockForge.REPORTER;
import static dev.cordon.system.forge.MockForge.STRANGER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.system.forge.MockServer.Reply;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Which webhooks become tasks. */
@ExtendWith(SharedServer.class)
class WebhooksIT {
  /** It ends at once, with no sandbox. */
  private static final String FAILS = "{ref: no-such-branch, commands: ['true']}";

  private final Server server;
  private final Api api;
  private final Path folder;

  WebhooksIT(Server server, @TempDir Path folder) {
    this.server = server;
    this.api = server.api();
    this.folder = folder;
  }

  /** Of github.com every event, and of each Enterprise Server those for issues and comments. */
  @Test
  void everyPublishedExampleIsTakenOrIgnoredWithAReason() throws IOException {
    try (MockGitHub forge = new MockGitHub(folder, "Codertocat/Hello-World");
        Stream<Path> editions = Files.list(Hooks.EXAMPLES)) {
      String routes = "routes: [{label: bug, comment: You are, task: " + FAILS + "}]";
      forge.configure(server, "token_file: forge.token", routes, "");
      Set<String> runs = new TreeSet<>();
      int sent = 0;
      for (Path edition : editions.filter(Files::isDirectory).toList()) {
        for (JsonNode event : Json.MAPPER.readTree(edition.resolve("index.json"))) {
          String name = event.get("name").asString();
          if (edition.endsWith("api.github.com") || name.matches(".*(issue|comment|review).*")) {
            for (JsonNode example : event.get("examples")) {
              Hooks.Hook hook = forge.signed(name, example.toString());
              JsonNode receipt =
                  Wait.until("it is decided", hook::send, it -> it.status() != 202)
                      .expect(200)
                      .json();
              if (receipt.hasNonNull("run")) {
                assertThat(name + "." + example.get("action").asString())
                    .isIn("issues.labeled", "issue_comment.created");
                runs.add(receipt.get("run").asString());
              } else {
                assertThat(receipt.get("result").asString()).as(name).isEqualTo("ignored");
                assertThat(receipt.get("reason").asString()).isNotBlank();
              }
              sent++;
            }
          }
        }
      }
      assertThat(sent).isEqualTo(387);
      assertThat(runs)
          .hasSizeGreaterThan(1)
          .allSatisfy(
              run ->
                  assertThat(api.await(run, "failed").get("prompt").asString())
                      .startsWith("Spelling error in the README"));
      assertThat(api.get("/v1/forges").expect(200).json().get("retrying"))
          .noneMatch(job -> job.get("kind").asString().equals("webhook"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"github", "gitlab"})
  void onlyThoseWhoMayAskStartARun(String kind) throws IOException {
    try (MockForge forge = Flow.forge(kind, folder, server, FAILS)) {
      Hooks.Hook good = forge.commentHook(DEVELOPER, 4, "/cordon use UTC");
      new Hooks.Hook(good.url(), good.headers(), good.body().replace("UTC", "CET"))
          .send()
          .problem(401);
      new Hooks.Hook(good.url(), Map.of(), good.body()).send().problem(401);
      new Hooks.Hook(good.url() + "2", good.headers(), good.body()).send().problem(404);
      assertThat(Flow.turnedDown(forge.commentHook(STRANGER, 4, "/cordon")))
          .contains("not allowed");
      assertThat(Flow.turnedDown(forge.labelHook(REPORTER, "agent", 4, "A", "")))
          .contains("not allowed");
      assertThat(Flow.turnedDown(forge.labelHook(DEVELOPER, "other", 4, "A", "")))
          .contains("no route");
      assertThat(Flow.turnedDown(forge.commentHook(DEVELOPER, 4, "/cordoned off")))
          .contains("no route");
      assertThat(Flow.turnedDown(forge.commentHook(DEVELOPER, 4, "> /cordon\nNo.")))
          .contains("no route");
      assertThat(forge.comments(4)).isEmpty();

      forge.http.next("GET .*/(permission|members/.*)", route -> new Reply(503, "Unavailable"));
      String run = Flow.runOf(api, good.send());
      assertThat(api.run(run).get("prompt").asString()).endsWith("\n\nuse UTC");
      assertThat(api.run(run).at("/source/key").asString()).isEqualTo(forge.project + "#4");
      assertThat(Flow.awaitComment(forge.comments(4), "failed")).contains(run, "no-such-branch");

      Flow.turnedDown(forge.labelHook(DEVELOPER, "agent", 5, "Long", "語".repeat(60_000)));
      assertThat(Flow.awaitComment(forge.comments(5), "started no run")).contains("larger than");
    }
  }

  @Test
  void aFormIsReadAndANewDeliveryIdMakesNoSecondRun() throws IOException {
    try (MockGitHub forge = (MockGitHub) Flow.forge("github", folder, server, FAILS)) {
      String body = forge.labelHook(DEVELOPER, "agent", 6, "Caffè & tè", "").body();
      List<Api.Answer> answers =
          Stream.of("payload=" + URLEncoder.encode(body, UTF_8), body, body)
              .parallel()
              .map(each -> asForm(forge.signed("issues", each)).send())
              .toList();
      assertThat(answers.stream().map(it -> it.json().get("run").asString()).distinct())
          .singleElement()
          .satisfies(
              run ->
                  assertThat(
                          Wait.until(
                                  "it exists",
                                  () -> api.get("/v1/runs/" + run),
                                  it -> it.status() == 200)
                              .json()
                              .get("prompt")
                              .asString())
                      .isEqualTo("Caffè & tè"));
      forge.signed("issues", "[]").send().problem(400);
    }
  }

  @Test
  void aJiraIssueBecomesATaskForTheRoutesRepository() throws IOException {
    try (MockForge forge = Flow.forge("github", folder, server, FAILS)) {
      List<String> comments = forge.comments(12);
      comments.addAll(List.of("One.", "Two.", "Three."));
      jira(forge.http, comments);
      forge.configure(
          server,
          "token_file: forge.token",
          "",
          """
            jira:
              url: %s
              username: bot@example.com
              token_file: forge.token
              secret_file: hook.secret
              allow: {groups: developers}
              routes:
                - {label: agent, comment: /cordon, projects: SHOP, task: {repo: "%s", ref: no-such-branch, commands: 'true'}}
          """
              .formatted(forge.http.url(), forge.repo()));
      String labelled =
          """
          {"webhookEvent": "jira:issue_updated", "user": {"accountId": "%s"},
           "issue": {"key": "%s", "fields": {"summary": "Dates", "description": "Off by one."}},
           "changelog": {"id": "10", "items": [{"field": "labels", "fromString": "%s", "toString": "agent bug"}]}}
          """;
      assertThat(Flow.turnedDown(jiraHook(labelled.formatted("guest", "SHOP-12", "bug"))))
          .contains("not allowed");
      assertThat(Flow.turnedDown(jiraHook(labelled.formatted("dev", "OPS-12", "bug"))))
          .contains("no route");
      assertThat(Flow.turnedDown(jiraHook(labelled.formatted("dev", "SHOP-12", "agent"))))
          .contains("no route");

      forge.http.next("POST .*/comment", route -> new Reply(502, route.get().body()));
      String run = Flow.runOf(api, jiraHook(labelled.formatted("dev", "SHOP-12", "bug")).send());
      assertThat(run).startsWith("SHOP-12-");
      assertThat(api.run(run).at("/source/url").asString())
          .isEqualTo(forge.http.url() + "/browse/SHOP-12");
      assertThat(Flow.awaitComment(comments, "failed"))
          .startsWith("[Run " + run + "|")
          .contains("{noformat}");

      String commented =
          """
          {"webhookEvent": "comment_created", "issue": {"key": "SHOP-12", "fields": {"summary": "Dates"}},
           "comment": {"id": "77", "author": {"accountId": "dev"}, "body": {"type": "doc", "content": [
             {"type": "paragraph", "content": [{"type": "text", "text": "/cordon again"}]}]}}}
          """;
      String second = Flow.runOf(api, jiraHook(commented).send());
      assertThat(api.run(second).get("prompt").asString())
          .isEqualTo("Dates\n\nOff by one.\n\nagain");
      Wait.until(
          "both have ended",
          () -> comments.stream().filter(it -> it.contains("failed")).count() >= 2);
      assertThat(comments).doesNotHaveDuplicates();
    }
  }

  @Test
  void aSlipInTheConfigurationIsShownOnlyToAnAdmin() throws IOException {
    try (MockForge forge = Flow.forge("github", folder, server, "{agnet: external}")) {
      assertThat(forge.label(1, "A", "").problem(503)).doesNotContain("agnet");
      assertThat(api.get("/v1/forges").problem(400))
          .startsWith("config.yaml:4:")
          .contains("did you mean 'agent'");
    }
  }

  private static Hooks.Hook asForm(Hooks.Hook hook) {
    Map<String, String> headers = new HashMap<>(hook.headers());
    headers.put("Content-Type", "application/x-www-form-urlencoded");
    return new Hooks.Hook(hook.url(), headers, hook.body());
  }

  private Hooks.Hook jiraHook(String body) {
    return new Hooks.Hook(
        server.url() + "/webhooks/jira", Map.of("X-Hub-Signature", Hooks.hubSignature(body)), body);
  }

  /** Jira may give fewer comments than were asked for. */
  private static void jira(MockServer http, List<String> comments) {
    String login =
        "Basic "
            + Base64.getEncoder()
                .encodeToString(("bot@example.com:" + MockForge.TOKEN).getBytes(UTF_8));
    http.route(
        "(?:GET|POST) /rest/api/2/(.*)",
        call -> {
          if (!call.header("Authorization").equals(login)) {
            return new Reply(401, Map.of("errorMessages", List.of("You are not authenticated.")));
          }
          if (call.line().startsWith("POST")) {
            comments.add(call.field("body"));
            return new Reply(201, call.json());
          }
          int from = Integer.parseInt(call.query().getOrDefault("startAt", "0"));
          String group = "dev".equals(call.query().get("accountId")) ? "developers" : "guests";
          return switch (call.parts().get(0)) {
            case "user" ->
                new Reply(
                    200,
                    Map.of("groups", Map.of("size", 1, "items", List.of(Map.of("name", group)))));
            case "issue/SHOP-12" ->
                new Reply(200, Map.of("fields", Map.of("description", "Off by one.")));
            case "issue/SHOP-12/comment" ->
                new Reply(
                    200,
                    Map.of(
                        "startAt",
                        from,
                        "maxResults",
                        2,
                        "total",
                        comments.size(),
                        "comments",
                        comments.stream()
                            .skip(from)
                            .limit(2)
                            .map(it -> Map.of("body", it))
                            .toList()));
            default -> new Reply(404, Map.of("errorMessages", List.of("Issue does not exist.")));
          };
        });
  }
}
