package dev.cordon.system.pages;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A change's whole way, as a reviewer in Chromium takes it. */
@ExtendWith({SharedServer.class, Chromium.class})
class JourneyIT {
  @Test
  void fromATaskToDelivery(Server server, Browser browser, @TempDir Path folder) throws Exception {
    Api api = server.api();
    Repo repo = Repo.withGreeting(folder);
    try (Reviewer ada = new Reviewer(browser, server)) {
      ada.signIn(Reviewer.token(api, "ada", "reviewer"), "/");
      String run =
          api.submit(
              Tasks.of(
                  "repo", repo,
                  "prompt", "Say goodbye",
                  "agent", "external",
                  "checks", "grep -q goodbye greeting.txt",
                  "policy", Tasks.policy("workspace", Map.of("checkpoints", true)),
                  "deliver", "branch"));
      api.await(run, "running");

      api.begin(run, "first", "date > /dev/null && " + Tasks.EDIT);
      ada.page.click("#actions li[id^='" + run + "'] a");
      assertThat(ada.sees("#asked", "Rule")).contains("date > /dev/null && " + Tasks.EDIT);
      ada.sees("#led", "Say goodbye");
      ada.press("Approve once");
      api.awaitCommand(run, "first", "exited");

      api.begin(run, "second", "date -u");
      ada.follow("Answer");
      ada.page.getByLabel("Reason").fill("The time does not matter.");
      ada.press("Reject");
      assertThat(api.awaitCommand(run, "second", "rejected").get("reason").asString())
          .contains("The time does not matter.");

      api.finish(run);
      assertThat(ada.sees("#attention", "Actions were approved by a person")).contains("date -u");
      ada.sees(".file tr.removed", "hello");
      ada.sees(".file tr.added", "goodbye");
      assertThat(ada.sees(".writers", "Written by")).contains(Tasks.EDIT).doesNotContain("grep");
      ada.page.getByLabel("Comment").fill("Add a note,\nplease.");
      ada.press("Request changes");

      ada.sees("#feedback", "Add a note");
      api.await(run, "running");
      api.exec(run, "echo 'We part.' > note.txt");
      api.finish(run);
      ada.sees("#diff h2", "2 files changed");
      ada.follow("Since round 1");
      ada.sees("#diff h2", "1 file changed since round 1");
      assertThat(ada.sees(".file", "note.txt")).contains("We part.");
      ada.press("Approve");

      ada.sees("#delivery", "agent/" + run);
      ada.sees("#gate", "Approved by ada");
      assertThat(repo.git("show", "agent/" + run + ":note.txt")).isEqualTo("We part.");
    }
  }
}
