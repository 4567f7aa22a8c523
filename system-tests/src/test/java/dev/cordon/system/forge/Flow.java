package dev.cordon.system.forge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The steps that tests of forges share. */
public final class Flow {
  /** A route's task that edits the greeting and waits for a person. */
  static final String EDITS =
      "{policy: forge-review, commands: ['" + Tasks.EDIT + "'], checks: ['true']}";

  /** A route's task whose agent is the test, and which leaves as a draft. */
  static final String DRAFTS = "{policy: forge-draft, agent: external}";

  private Flow() {}

  static MockForge forge(String kind, Path folder, Server server, String task) throws IOException {
    MockForge forge = kind.equals("github") ? MockForge.github(folder) : MockForge.gitlab(folder);
    storePolicies(server);
    forge.configure(server, task);
    return forge;
  }

  static void storePolicies(Server server) {
    Map.of(
            "forge-review",
            Tasks.policy(),
            "forge-draft",
            Tasks.policy("review", Map.of("draft_pull_request", true)))
        .forEach(
            (name, policy) ->
                assertThat(server.api().send("PUT", "/v1/policies/" + name, policy).status())
                    .isIn(200, 201));
  }

  /** The run that a webhook started. On a busy machine the answer can come before the run. */
  public static String runOf(Api api, Api.Answer answer) {
    assertThat(answer.json().path("result").asString("")).as(answer.text()).isIn("taken", "queued");
    String run = answer.json().get("run").asString();
    Wait.until(run + " exists", () -> api.get("/v1/runs/" + run).status() == 200);
    return run;
  }

  /** The answer to a webhook that starts no run. It is sent again for as long as it is queued. */
  static String turnedDown(Hooks.Hook hook) {
    JsonNode receipt =
        Wait.until("it is decided", hook::send, it -> it.status() != 202).expect(200).json();
    return receipt.get("result").asString() + ": " + receipt.path("reason").asString("");
  }

  /** Submits a change of the greeting, to be delivered as a pull request. */
  static String submit(Api api, MockForge forge) {
    return api.submit(
        Tasks.of("repo", forge.repo(), "commands", Tasks.EDIT, "deliver", "pull_request"));
  }

  /** Does an external agent's work. */
  static void work(Api api, String run, String command) {
    api.await(run, "running");
    assertThat(api.exec(run, command).get("exit_code").asInt()).isZero();
    api.finish(run);
  }

  static String failure(Api api, String run) {
    JsonNode failure = api.await(run, "failed").get("failure");
    return failure.get("cause").asString() + ": " + failure.get("message").asString();
  }

  static String awaitComment(List<String> comments, String words) {
    return Wait.until(
            "a comment says " + words,
            () -> comments.stream().filter(it -> it.contains(words)).findFirst(),
            found -> found.isPresent())
        .orElseThrow();
  }
}
