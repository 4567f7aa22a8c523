package dev.cordon.system.forge;

import static dev.cordon.system.forge.MockForge.DEVELOPER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A team that reviews on its forge. */
@ExtendWith(SharedServer.class)
class DraftIT {
  @Test
  void reviewersCommentsTakeTurnsOnTheDraftsBranch(Server server, @TempDir Path folder)
      throws IOException {
    Api api = server.api();
    try (MockGitHub forge = (MockGitHub) Flow.forge("github", folder, server, Flow.DRAFTS)) {
      MockForge.Pull pull = draft(api, forge);
      assertThat(pull.text).contains("No person has reviewed it", "review.draft_pull_request");
      assertThat(Flow.turnedDown(forge.commentHook(MockForge.STRANGER, pull.number, "Add a miner")))
          .contains("not allowed");
      String theirs = forge.commit(pull.branch, "notes.txt", "by hand\n");

      String first =
          Flow.runOf(
              api, forge.reviewHook(pull, "Nearly.", "greeting.txt", 1, "Be warmer.").send());
      Api.Answer waits =
          forge.commentHook(DEVELOPER, pull.number, "And sign it.").send().expect(202);
      assertThat(api.run(first).get("prompt").asString())
          .startsWith("Nearly.\n\nBe warmer.\n(at greeting.txt:1)")
          .endsWith("Say goodbye");
      Flow.work(api, first, "echo dear >> greeting.txt");
      Flow.work(api, Flow.runOf(api, waits), "echo yours >> greeting.txt");
      api.await(waits.json().get("run").asString(), "delivered");

      assertThat(forge.pulls()).hasSize(1);
      assertThat(forge.remote().git("show", pull.branch + ":greeting.txt"))
          .isEqualTo("goodbye\ndear\nyours");
      assertThat(forge.remote().git("rev-parse", pull.branch + "~2")).isEqualTo(theirs);
      assertThat(forge.statuses).containsKey(forge.tip(pull.branch));
      String summary = Flow.awaitComment(forge.comments(pull.number), "Be warmer");
      assertThat(Flow.turnedDown(forge.commentHook(DEVELOPER, pull.number, summary)))
          .contains("Cordon's own");
    }
  }

  @Test
  void aFollowUpPushesOverNobodyAndOnlyToADraft(Server server, @TempDir Path folder)
      throws IOException {
    Api api = server.api();
    try (MockForge forge = Flow.forge("gitlab", folder, server, Flow.DRAFTS)) {
      MockForge.Pull pull = draft(api, forge);
      assertThat(pull.title).isEqualTo("Draft: Say goodbye");

      String overtaken = followUp(api, forge, pull);
      String theirs = forge.commit(pull.branch, "notes.txt", "by hand\n");
      Flow.work(api, overtaken, "echo more >> greeting.txt");
      assertThat(Flow.awaitComment(forge.comments(pull.number), "failed")).contains("branch_moved");

      String late = followUp(api, forge, pull);
      pull.draft = false;
      Flow.work(api, late, "echo more >> greeting.txt");
      assertThat(Flow.failure(api, late)).startsWith("not_a_draft");
      assertThat(Flow.turnedDown(forge.commentHook(DEVELOPER, pull.number, "Looks good")))
          .contains("does not start with /cordon");
      assertThat(Flow.turnedDown(forge.commentHook(DEVELOPER, pull.number, "/cordon more")))
          .startsWith("refused");
      assertThat(forge.tip(pull.branch)).isEqualTo(theirs);

      String opener = pull.branch.substring("agent/".length());
      String aimedAtMain =
          api.submit(
              Tasks.of(
                  "repo",
                  forge.repo(),
                  "ref",
                  "main",
                  "follows",
                  opener,
                  "agent",
                  "external",
                  "deliver",
                  "pull_request"));
      assertThat(Flow.failure(api, aimedAtMain)).startsWith("nothing_to_follow");
      MockForge.Pull foreign = forge.add(pull.branch, "other", "By hand", "", true);
      assertThat(Flow.turnedDown(forge.commentHook(DEVELOPER, foreign.number, "/cordon more")))
          .contains("did not open");
    }
  }

  private static MockForge.Pull draft(Api api, MockForge forge) {
    String id = Flow.runOf(api, forge.label(3, "Say goodbye", ""));
    Flow.work(api, id, Tasks.EDIT);
    api.await(id, "delivered");
    assertThat(forge.pulls().get(0).draft).isTrue();
    return forge.pulls().get(0);
  }

  private static String followUp(Api api, MockForge forge, MockForge.Pull pull) {
    String id = Flow.runOf(api, forge.commentHook(DEVELOPER, pull.number, "Say more.").send());
    api.await(id, "running");
    return id;
  }
}
