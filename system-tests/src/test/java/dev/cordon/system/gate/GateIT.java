package dev.cordon.system.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedServer.class)
class GateIT {
  private final Server server;
  private final Api api;
  @TempDir Path folder;
  private Repo repo;
  private Cli admin;

  GateIT(Server server) {
    this.server = server;
    this.api = server.api();
  }

  @BeforeEach
  void makeRepository() throws IOException {
    repo = Repo.withGreeting(folder.resolve("repo"));
    admin = Cli.of(server, folder.resolve("home"));
  }

  @Test
  void aSensitiveChangeIsBlockedSentBackAndApprovedByAllWhomItNeeds() throws IOException {
    repo.commit("package.json", "{\"dependencies\": {\"left-pad\": \"1.0.0\"}}\n")
        .commit("a.test.js", "1\n");
    Cli ann = reviewer("ann", "web");
    Cli pat = reviewer("pat", "platform");
    String check = "grep -q goodbye greeting.txt";
    Map<String, Object> review =
        Map.of(
            "self_approval",
            "actions",
            "required_checks",
            check,
            "sensitive_approvals",
            2,
            "sensitive_paths",
            List.of(Map.of("kind", "ci", "approvals", 1, "group", "platform")));
    String run =
        api.submit(
            Tasks.of(
                "repo",
                repo,
                "agent",
                "external",
                "deliver",
                "branch",
                "checks",
                List.of(check, "echo late > late.txt"),
                "policy",
                Tasks.policy("review", review)));
    api.exec(run, "sed -i s/1.0.0/2.0.0/ package.json; rm a.test.js; mkdir .ci; echo x > .ci/run");
    api.exec(run, "whoami");
    api.finish(run);
    JsonNode first = api.pending(run);

    JsonNode findings = api.get("/v1/reviews/" + run).expect(200).json().get("findings");
    assertThat(findings.findValuesAsString("kind"))
        .containsExactly(
            "sensitive_path",
            "sensitive_path",
            "check_failed",
            "tests_deleted",
            "changed_after_checks",
            "dependency_change",
            "action_denied");
    assertThat(ann.ok("review", run))
        .contains(
            "changed left-pad from 1.0.0 to 2.0.0", "after the checks: 'late.txt'.", "blocked");
    assertThat(ann.run("approve", run).exits(2).err()).contains("required check");
    ann.ok("reject", run, "--request-changes", "-m", "say goodbye");

    api.exec(run, Tasks.EDIT);
    api.finish(run);
    api.await(run, "in_review");
    assertThat(pat.ok("review", run)).contains("round 2", "by ann: say goodbye");
    assertThat(pat.ok("diff", run, "--since")).contains("+goodbye").doesNotContain("package.json");
    assertThat(pat.ok("diff", run, "--round", "1"))
        .contains("package.json")
        .doesNotContain("goodbye");
    api.decide(first, "approve", "").problem(409);
    assertThat(admin.run("approve", run).exits(2).err()).contains("own task");
    assertThat(ann.ok("approve", run)).contains("1 approval from platform", "1 more approval");
    assertThat(reviewer("ann", "platform").ok("approve", run)).contains("1 more approval");
    assertThat(repo.git("branch", "--list", "agent/*")).isEmpty();

    assertThat(pat.ok("approve", run)).contains("delivered");

    assertThat(repo.git("show", "agent/" + run + ":greeting.txt")).isEqualTo("goodbye");
    assertThat(
            api.get("/v1/reviews/" + run)
                .json()
                .at("/approval/approved_by")
                .findValuesAsString("name"))
        .containsExactly("ann", "pat");
  }

  @Test
  void aRuleApprovesAndIsRecordedAsARule() {
    Map<String, Object> policy =
        Tasks.policy(
            "review",
            Map.of("auto_approve", List.of(Map.of("repo", repo.toString(), "risk", "low"))));
    String plain =
        api.submit(
            Tasks.of("repo", repo, "commands", Tasks.EDIT, "checks", "true", "policy", policy));
    String risky =
        api.submit(
            Tasks.of("repo", repo, "commands", Tasks.EDIT, "checks", "false", "policy", policy));

    api.awaitClosed(plain, "delivered");

    assertThat(api.eventTypes(plain)).contains("ApprovedByRule").doesNotContain("ApprovalDecided");
    assertThat(admin.ok("review", plain)).contains("approved by the rule review.auto_approve");
    api.await(risky, "in_review");
    api.cancel(risky);
  }

  @Test
  void anActionIsRejectedWithAReasonApprovedOnceAndThenForTheRun() {
    String run = api.submit(Tasks.of("agent", "external"));

    api.begin(run, "no", "date");
    admin.ok("reject", api.pending(run).get("id").asString(), "-m", "use the fixed clock");
    assertThat(api.awaitCommand(run, "no", "rejected").get("reason").asString())
        .contains("use the fixed clock");
    for (String scope : List.of("once", "run")) {
      api.begin(run, scope, "date");
      admin.ok("approve", api.pending(run).get("id").asString(), "--scope", scope);
      api.awaitCommand(run, scope, "exited");
    }

    assertThat(api.exec(run, "date").get("approval").asString()).isEqualTo(run + ".run");
    api.begin(run, "other", "date -u");
    assertThat(api.pending(run).get("summary").asString()).isEqualTo("date -u");
    api.cancel(run);
  }

  @Test
  void escapesStayInertInEverythingThatAReviewerTypes() {
    String bad =
        "\033]0;title\007\033[2J\r" + Character.toString(0x9b) + Character.toString(0x202e);
    String run =
        api.submit(
            Tasks.of(
                "repo",
                repo,
                "agent",
                "external",
                "prompt",
                "fix " + bad,
                "checks",
                "printf '1..1\\nnot ok 1 - %s\\n' '" + bad + "'"));
    StringBuilder shown = new StringBuilder();
    api.begin(run, "held", "date '+" + bad + "'");
    api.pending(run);
    shown.append(admin.ok("show", run)).append(admin.ok("reject", run, "-m", bad));
    shown.append(
        admin.ok("exec", run, "--", "mkdir auth; echo '" + bad + "' | tee 'auth/" + bad + "'"));
    shown.append(admin.ok("finish", run));

    for (String command : List.of("validate", "show", "review", "diff", "logs", "events")) {
      String out = admin.ok(command, run);
      assertThat(out).as(command).contains("title");
      shown.append(out);
    }
    shown
        .append(admin.ok("ls"))
        .append(admin.ok("review", run, "--json"))
        .append(admin.ok("reject", run, "-m", bad));

    assertThat(shown.toString()).contains("\\e]0;title", "\\u{202e}");
    assertThat(shown.codePoints().filter(c -> c != '\n' && c != '\t'))
        .noneMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.FORMAT);
  }

  private Cli reviewer(String name, String group) {
    return Cli.of(
        server,
        folder.resolve(name),
        admin.ok("token", "create", name, "--role=reviewer", "--group", group));
  }
}
