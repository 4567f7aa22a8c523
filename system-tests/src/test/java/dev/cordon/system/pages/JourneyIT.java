package dev.cordon.system.pages;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import dev.cordon.system.agent.AgentNode;
import dev.cordon.system.agent.RealCli;
import dev.cordon.system.agent.ScriptedModel.Say;
import dev.cordon.system.agent.ScriptedModel.Script;
import dev.cordon.system.forge.Flow;
import dev.cordon.system.forge.MockForge;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * From a label on an issue to a pull request, with Claude Code at work and a reviewer in Chromium.
 */
@ExtendWith({SharedServer.class, Chromium.class})
class JourneyIT {
  private static final String HELD = "date > /dev/null && " + Tasks.EDIT;

  @Test
  void fromAWebhookToOnePullRequest(Server server, Browser browser, @TempDir Path folder)
      throws Exception {
    Api api = server.api();
    api.send("PUT", "/v1/policies/journey", Tasks.policy("workspace", Map.of("checkpoints", true)))
        .expect(200);
    try (MockForge forge = MockForge.github(folder);
        Reviewer ada = new Reviewer(browser, server)) {
      forge.configure(
          server, "{policy: journey, agent: claude, checks: ['grep -q goodbye greeting.txt']}");
      ada.signIn(Reviewer.token(api, "ada", "reviewer"), "/");
      try (AgentNode node = new AgentNode(server)) {
        Script script =
            node.model()
                .script(
                    RealCli.claude.shell(HELD),
                    RealCli.claude.shell("date -u"),
                    new Say("It says goodbye now."),
                    RealCli.claude.write("note.txt", "We part."),
                    new Say("Noted."));
        String run = Flow.runOf(api, forge.label(7, "Say goodbye", script.prompt()));

        answerTheHeldCommands(ada, run);
        assertThat(script.request(2)).contains("The time does not matter.");
        askForChanges(ada);
        assertThat(script.request(3)).contains("It says goodbye now.", "Add a note,");
        approveTheSecondRound(ada);

        ada.sees("#delivery", "Delivered as pull request");
        ada.sees("#gate", "Approved by ada");
        api.awaitClosed(run, "delivered");
        assertThat(forge.pulls())
            .singleElement()
            .satisfies(
                pull -> {
                  assertThat(pull.branch).isEqualTo("agent/" + run);
                  assertThat(pull.text).contains("ada", "/runs/" + run);
                  assertThat(ada.page.locator("#delivery a").first().getAttribute("href"))
                      .endsWith("/" + pull.number);
                });
        assertThat(forge.remote().git("show", "agent/" + run + ":note.txt")).isEqualTo("We part.");
      }
    }
  }

  private static void answerTheHeldCommands(Reviewer ada, String run) {
    ada.page.click("#actions li[id^='" + run + "'] a");
    assertThat(ada.sees("#asked", "Rule")).contains(HELD);
    ada.sees("#led", "Say goodbye");
    ada.press("Approve once");

    ada.follow("Answer");
    ada.page.getByLabel("Reason").fill("The time does not matter.");
    ada.press("Reject");
  }

  private static void askForChanges(Reviewer ada) {
    assertThat(ada.sees("#attention", "Actions were approved by a person")).contains("date -u");
    ada.sees("#claim", "It says goodbye now.");
    ada.sees(".file tr.removed", "hello");
    ada.sees(".file tr.added", "goodbye");
    assertThat(ada.sees(".writers", "Written by")).contains(Tasks.EDIT).doesNotContain("grep");
    ada.page.getByLabel("Comment").fill("Add a note,\nplease.");
    ada.press("Request changes");
    ada.sees("#feedback", "Add a note");
  }

  private static void approveTheSecondRound(Reviewer ada) {
    ada.sees("#diff h2", "2 files changed");
    ada.follow("Since round 1");
    ada.sees("#diff h2", "1 file changed since round 1");
    assertThat(ada.sees(".file", "note.txt")).contains("We part.");
    ada.press("Approve");
  }
}
